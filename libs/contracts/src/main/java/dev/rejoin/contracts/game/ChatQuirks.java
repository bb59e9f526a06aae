package dev.rejoin.contracts.game;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code gamespy.chat} section of a game file: how the titles use chat, and what they cannot take from other players.
 *
 * @param nickChanges false for a game that keeps a player in its list for ever once they change their nick
 * @param lineLength in bytes; a longer line is shown as several
 * @param maxKeyValue the highest number in a member's broadcast key, or null if any will do
 * @param hideAddresses the game never reads another player's address from chat
 * @param utf8 lines are UTF-8, and not Latin-1
 * @param withoutCrypt the game connects without naming itself
 */
public record ChatQuirks(
        int nickLength,
        boolean nickChanges,
        String unsafeInNicks,
        int lineLength,
        String unsafeInLines,
        @Nullable Integer maxKeyValue,
        boolean hideAddresses,
        boolean utf8,
        boolean withoutCrypt) {
    /** GameSpy's SDK keeps a nick in 64 bytes. */
    public static final int MAX_NICK_LENGTH = 63;

    static final ChatQuirks NONE = new ChatQuirks(30, true, "", 2048, "", null, false, false, false);

    private static final Pattern PUNCTUATION = Pattern.compile("[\\p{Punct}&&[^_?]]{1,30}");

    static ChatQuirks read(YamlValue value) {
        YamlValue.Fields section = value.fields(
                "nickLength",
                "nickChanges",
                "unsafeInNicks",
                "lineLength",
                "unsafeInLines",
                "maxKeyValue",
                "hideAddresses",
                "utf8",
                "withoutCrypt");
        return new ChatQuirks(
                section.integer("nickLength", 20, MAX_NICK_LENGTH).orElse(NONE.nickLength),
                section.flag("nickChanges", true),
                punctuation(section, "unsafeInNicks"),
                section.integer("lineLength", 32, NONE.lineLength).orElse(NONE.lineLength),
                punctuation(section, "unsafeInLines"),
                section.integer("maxKeyValue", 1, Integer.MAX_VALUE).orElse(null),
                section.flag("hideAddresses", false),
                section.flag("utf8", false),
                section.flag("withoutCrypt", false));
    }

    private static String punctuation(YamlValue.Fields section, String key) {
        return section.matching(key, PUNCTUATION, "punctuation marks other than _ and ?, such as '%\\'")
                .orElse("");
    }
}
