package dev.rejoin.contracts.game;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code gamespy.hosts} section of a game file: how the titles' hosts report.
 *
 * @param publicHosts whether anyone may see the address of a host that is not dedicated
 * @param validates whether hosts of version 1 answer a challenge with a title's key
 * @param queryPort where a host of version 1 answers if its heartbeat names port 0
 * @param numplayersIncludesSpectators whether the hosts count a spectator as a player too
 * @param onlyNatnegMessages whether a browser may send a host nothing but a request to negotiate
 * @param nameColumns the keys that may hold a player's name, best first, in lower case and without {@code _0}
 * @param scoreColumns the same for the score
 */
public record HostQuirks(
        boolean publicHosts,
        boolean validates,
        @Nullable Integer queryPort,
        boolean numplayersIncludesSpectators,
        boolean onlyNatnegMessages,
        List<String> nameColumns,
        List<String> scoreColumns) {
    public static final HostQuirks NONE = new HostQuirks(
            false,
            true,
            null,
            false,
            false,
            List.of("player", "playername", "name"),
            List.of("score", "frags", "kills"));

    private static final Pattern COLUMN = Pattern.compile("[A-Za-z0-9_.-]{0,62}[A-Za-z0-9]");

    static HostQuirks read(YamlValue value) {
        YamlValue.Fields section = value.fields(
                "public",
                "validates",
                "queryPort",
                "numplayersIncludesSpectators",
                "onlyNatnegMessages",
                "nameColumn",
                "scoreColumn");
        return new HostQuirks(
                section.flag("public", false),
                section.flag("validates", true),
                section.integer("queryPort", 1, 65_535).orElse(null),
                section.flag("numplayersIncludesSpectators", false),
                section.flag("onlyNatnegMessages", false),
                section.optional("nameColumn").map(HostQuirks::column).orElse(NONE.nameColumns),
                section.optional("scoreColumn").map(HostQuirks::column).orElse(NONE.scoreColumns));
    }

    private static List<String> column(YamlValue value) {
        return List.of(value.matching(COLUMN, "a player's key, such as score for score_0")
                .toLowerCase(Locale.ROOT));
    }
}
