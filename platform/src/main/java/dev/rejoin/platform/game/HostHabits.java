package dev.rejoin.platform.game;

/** The {@code gamespy.hosts} section of a game file: how the titles' hosts report. */
public record HostHabits() {
    static final HostHabits NONE = new HostHabits();

    static HostHabits read(YamlValue value) {
        value.fields();
        return NONE;
    }
}
