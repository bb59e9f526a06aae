package dev.rejoin.lobby.gamespy.report;

import dev.rejoin.lobby.listing.Diagnoses;
import dev.rejoin.lobby.listing.StockServers;
import dev.rejoin.lobby.listing.Verdict;
import dev.rejoin.lobby.server.Protocol;
import dev.rejoin.lobby.server.Roster;
import dev.rejoin.lobby.server.Server;
import dev.rejoin.lobby.server.ServerSettings;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.wire.gamespy.Pairs;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Puts what a host reports into the terms of the server list. Its methods block. */
@Component
class Listings {
    static final String NO_ANSWER =
            "Heartbeats arrive, but the server does not answer Rejoin. A firewall may drop what is sent to its port.";
    static final String WRONG_KEY =
            "The answer to the challenge is wrong. The title's key in Rejoin's game file differs from the game's.";
    static final String SHUT_DOWN = "The server said that it was closing.";
    private static final Pattern PRIVATE_KEY = Pattern.compile("(?is)localip.*|localport|publicip");
    private static final Pattern OF_A_PLAYER_OR_TEAM = Pattern.compile("(?s).*_t?[0-9]+");
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
    private static final String UNNAMED = "unnamed";
    private final StockServers stock;
    private final Diagnoses diagnoses;
    private final GameCatalogue catalogue;
    private final Limits limits;

    Listings(StockServers stock, Diagnoses diagnoses, GameCatalogue catalogue, Limits limits) {
        this.stock = stock;
        this.diagnoses = diagnoses;
        this.catalogue = catalogue;
        this.limits = limits;
    }
    /** Lists or renews a server, and says whether it is listed. */
    boolean put(String gameId, InetSocketAddress from, Pairs reported, Server.@Nullable Socket socket) {
        Game game = catalogue.byId(gameId).orElse(null);
        if (game == null) {
            return false;
        }
        Map<String, String> keys = kept(reported);
        List<Roster.Row> rows = rows(keys);
        String room = reported.integer("groupid")
                .flatMap(game::roomOfGroup)
                .map(Game.Room::id)
                .orElse(null);
        ServerSettings settings = new ServerSettings(
                text(keys.get("hostname")).orElse(UNNAMED),
                from.getPort(),
                reported.integer("maxplayers").orElse(rows.size()),
                room,
                text(keys.get("mapname")).orElse(null),
                text(keys.get("gametype")).orElse(null),
                null,
                null,
                "1".equals(keys.get("dedicated")),
                rules(keys));
        return stock.put(game, Protocol.GAMESPY, from, settings, rows, new Server.Report(keys, socket));
    }

    void remove(String gameId, InetSocketAddress from) {
        catalogue
                .byId(gameId)
                .ifPresent(game -> stock.remove(game, Protocol.GAMESPY, from, Verdict.SHUT_DOWN, SHUT_DOWN));
    }
    /** Whether the host that is listed at an address, through any replica, is that start of the game. */
    boolean isInstance(Game game, InetSocketAddress from, int instance) {
        return stock.find(game, Protocol.GAMESPY, from)
                .map(Server::report)
                .map(Server.Report::socket)
                .filter(socket -> socket.instance() == instance)
                .isPresent();
    }
    /** Leaves alone the verdict on a listed server, as the failure may be that of a forger. */
    void explain(String gameId, InetSocketAddress from, Verdict verdict, String detail) {
        catalogue
                .byId(gameId)
                .filter(game -> stock.find(game, Protocol.GAMESPY, from).isEmpty())
                .ifPresent(game -> diagnoses.record(game, Protocol.GAMESPY, from, verdict, detail));
    }
    /** Of a repeated key the first counts, as the SDK's own come before the game's. */
    private Map<String, String> kept(Pairs reported) {
        Map<String, String> keys = new LinkedHashMap<>();
        int room = limits.of(Limit.RULES_TOTAL_LENGTH);
        for (Pairs.Pair pair : reported.list()) {
            int length = pair.key().length() + pair.value().length();
            if (length <= room
                    && !pair.key().equals("statechanged")
                    && keys.putIfAbsent(pair.key(), pair.value()) == null) {
                room -= length;
            }
        }
        return keys;
    }

    private static Map<String, String> rules(Map<String, String> keys) {
        Map<String, String> rules = new LinkedHashMap<>();
        keys.forEach((key, value) -> {
            if (!PRIVATE_KEY.matcher(key).matches()
                    && !OF_A_PLAYER_OR_TEAM.matcher(key).matches()) {
                rules.putIfAbsent(printable(key), printable(value));
            }
        });
        return rules;
    }
    /** A profile id in a heartbeat is only a claim, so no row gets one. */
    private static List<Roster.Row> rows(Map<String, String> keys) {
        List<Roster.Row> rows = new ArrayList<>();
        for (int i = 0; keys.containsKey("player_" + i); i++) {
            String score = keys.getOrDefault("score_" + i, keys.getOrDefault("frags_" + i, ""));
            rows.add(new Roster.Row(
                    null,
                    text(keys.get("player_" + i)).orElse(UNNAMED),
                    score.matches("-?[0-9]{1,15}") ? Long.valueOf(score) : null));
        }
        return rows;
    }

    private static Optional<String> text(@Nullable String raw) {
        return Optional.ofNullable(raw)
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .map(Listings::printable);
    }

    private static String printable(String raw) {
        return CONTROL.matcher(raw).replaceAll("\ufffd");
    }
}
