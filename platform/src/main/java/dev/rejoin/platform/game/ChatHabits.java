package dev.rejoin.platform.game;

/** The {@code gamespy.chat} section of a game file: how the titles use chat. */
public record ChatHabits() {
    static final ChatHabits NONE = new ChatHabits();

    static ChatHabits read(YamlValue value) {
        value.fields();
        return NONE;
    }
}
