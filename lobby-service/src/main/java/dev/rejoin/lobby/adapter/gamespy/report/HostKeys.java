package dev.rejoin.lobby.adapter.gamespy.report;

import static dev.rejoin.lobby.server.ServerTexts.UNNAMED;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.HostQuirks;
import dev.rejoin.lobby.server.ServerRoster;
import dev.rejoin.lobby.server.ServerSettings;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.report.HostReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts what a host reports into the terms of the server list. Titles differ in their keys' names and letter case. */
final class HostKeys {
    private static final Pattern PRIVATE_KEY = Pattern.compile("(?is)localip.*|localport|publicip|privateip");
    private static final Pattern OF_A_PLAYER_OR_TEAM = Pattern.compile("(?s).*_t?[0-9]+");
    private static final Pattern OF_A_PLAYER = Pattern.compile("(?s)(.*)_([0-9]{1,6})");
    private static final Pattern COUNT = Pattern.compile("[0-9]{1,9}");
    private static final Pattern SCORE = Pattern.compile("-?[0-9]{1,15}");
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
    private static final int MAX_PORT = 0xffff;

    private final Game game;
    private final HostReport report;
    private final Map<String, String> keys;
    private final Map<String, String> byLowerCase = new HashMap<>();
    private final ServerRoster roster;

    HostKeys(Game game, HostReport report) {
        this.game = game;
        this.report = report;
        this.keys = distinct(report.flat());
        keys.forEach(
                (key, value) -> byLowerCase.merge(key.toLowerCase(Locale.ROOT), value, HostKeys::firstUnlessEmpty));
        this.roster = readRoster(game.gamespy().hosts());
    }

    ServerSettings settings(int port) {
        return new ServerSettings(
                text("hostname").orElse(UNNAMED),
                port,
                count("maxplayers").orElse(roster.headcount().players()),
                count("groupid").flatMap(game::roomOfGroup).map(Game.Room::id).orElse(null),
                text("mapname", "mapfilename", "mapid").orElse(null),
                text("gametype").orElse(null),
                null,
                null,
                text("dedicated").filter(flag -> flag.matches("(?i)[1-9]|true")).isPresent(),
                rules());
    }

    ServerRoster roster() {
        return roster;
    }

    /**
     * Null if the game plays on the socket that reports. NAT may give that one another number than the host knows.
     *
     * @param localPort the host's own number for that socket
     */
    @Nullable
    Integer gamePort(int localPort) {
        return count("hostport")
                .filter(port -> port > 0 && port <= MAX_PORT && port != localPort)
                .orElse(null);
    }

    /** The keys as they came, as far as they fit so many characters. */
    Map<String, String> upTo(int characters) {
        Map<String, String> kept = new LinkedHashMap<>();
        int room = characters;
        for (Map.Entry<String, String> pair : keys.entrySet()) {
            int length = pair.getKey().length() + pair.getValue().length();
            if (length <= room) {
                kept.put(pair.getKey(), pair.getValue());
                room -= length;
            }
        }
        return kept;
    }

    private Map<String, String> rules() {
        Map<String, String> rules = new LinkedHashMap<>();
        // Not from the tables, where Worms 3D repeats its private address under a name of its own.
        distinct(report.keys()).forEach((key, value) -> {
            if (!PRIVATE_KEY.matcher(key).matches()
                    && !OF_A_PLAYER_OR_TEAM.matcher(key).matches()) {
                rules.putIfAbsent(printable(key), printable(value));
            }
        });
        return rules;
    }

    /** The host's numbers come before its rows: those are missing from a long heartbeat, and outstay Battlefield 1942's players. */
    private ServerRoster readRoster(HostQuirks quirks) {
        List<ServerRoster.Row> rows = rows(quirks);
        int counted = count("numplayers").orElse(rows.size());
        int spectators = count("numobservers", "numspectators").orElse(0);
        int players = quirks.numplayersIncludesSpectators() ? Math.max(0, counted - spectators) : counted;
        return new ServerRoster(
                players + spectators == 0 ? List.of() : rows,
                List.of(),
                new ServerRoster.Headcount(players, spectators));
    }

    /** Their numbers may have gaps. A profile id in a heartbeat is only a claim, so no row gets one. */
    private List<ServerRoster.Row> rows(HostQuirks quirks) {
        SortedMap<Integer, String> suffixes = new TreeMap<>();
        for (String key : byLowerCase.keySet()) {
            Matcher cell = OF_A_PLAYER.matcher(key);
            if (cell.matches() && quirks.nameColumns().contains(cell.group(1))) {
                suffixes.put(Integer.valueOf(cell.group(2)), "_" + cell.group(2));
            }
        }
        List<ServerRoster.Row> rows = new ArrayList<>();
        for (String suffix : suffixes.values()) {
            rows.add(new ServerRoster.Row(
                    null,
                    cell(quirks.nameColumns(), suffix).orElse(UNNAMED),
                    cell(quirks.scoreColumns(), suffix)
                            .filter(SCORE.asMatchPredicate())
                            .map(Long::valueOf)
                            .orElse(null),
                    false));
        }
        return rows;
    }

    private Optional<String> cell(List<String> columns, String suffix) {
        return text(columns.stream().map(column -> column + suffix).toArray(String[]::new));
    }

    private Optional<Integer> count(String... names) {
        return text(names).filter(COUNT.asMatchPredicate()).map(Integer::valueOf);
    }

    /** The first of these keys that is not blank. */
    private Optional<String> text(String... names) {
        return Stream.of(names)
                .map(byLowerCase::get)
                .filter(Objects::nonNull)
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .map(HostKeys::printable);
    }

    private static Map<String, String> distinct(BackslashPairs pairs) {
        Map<String, String> keys = new LinkedHashMap<>();
        pairs.list().forEach(pair -> keys.merge(pair.key(), pair.value(), HostKeys::firstUnlessEmpty));
        keys.remove("statechanged");
        return keys;
    }

    /** Keys repeat, as the SDK's own come before the game's. */
    private static String firstUnlessEmpty(String first, String later) {
        return first.isEmpty() ? later : first;
    }

    private static String printable(String raw) {
        return CONTROL.matcher(raw).replaceAll("\ufffd");
    }
}
