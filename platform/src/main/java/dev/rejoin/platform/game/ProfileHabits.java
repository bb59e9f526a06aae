package dev.rejoin.platform.game;

/** The {@code gamespy.profiles} section of a game file: how the titles log in and treat buddies. */
public record ProfileHabits() {
    static final ProfileHabits NONE = new ProfileHabits();

    static ProfileHabits read(YamlValue value) {
        value.fields();
        return NONE;
    }
}
