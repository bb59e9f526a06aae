package dev.rejoin.platform.game;

/** The {@code gamespy.browsers} section of a game file: what the titles' server browsers can take. */
public record BrowserHabits() {
    static final BrowserHabits NONE = new BrowserHabits();

    static BrowserHabits read(YamlValue value) {
        value.fields();
        return NONE;
    }
}
