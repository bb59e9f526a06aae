package dev.rejoin.lobby.server;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.lobby.filter.ServerFilter;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The keys by which servers are filtered and sorted. docs/reference/filters.md lists them. */
final class ServerKeys implements ServerFilter.Row {
    private static final String RULE_PREFIX = "rules.";
    /** GameSpy's names for fields. A rule of the same name comes first, as it is what the game reported. */
    private static final Map<String, String> ALIASES =
            Map.of("hostname", "name", "mapname", "map", "gametype", "mode", "numplayers", "players");

    /** A filter can name hundreds of keys, and must not have all rules searched for each. */
    private static final int SEARCHES_BEFORE_INDEXING = 4;

    private final ServerView server;
    private int searches;
    private @Nullable Map<String, String> rulesInAnyCase;

    ServerKeys(ServerView server) {
        this.server = server;
    }

    @Override
    public @Nullable String get(String key) {
        PlayerRef host = server.host();
        return switch (key) {
            case "id" -> server.id();
            case "protocol" -> server.protocol().name().toLowerCase(Locale.ROOT);
            case "name" -> server.name();
            case "host.id" -> host == null ? null : Integer.toString(host.id());
            case "host.name" -> host == null ? null : host.name();
            case "room" -> server.room();
            case "map" -> server.map();
            case "mode" -> server.mode();
            case "maxplayers" -> Integer.toString(server.maxPlayers());
            case "players", "playercount" -> Integer.toString(server.playerCount());
            case "spectatorcount" -> Integer.toString(server.spectatorCount());
            case "minrank" -> Objects.toString(server.minRank(), null);
            case "maxrank" -> Objects.toString(server.maxRank(), null);
            case "dedicated" -> server.dedicated() ? "1" : "0";
            case "address" -> server.address();
            case "queryaddress" -> server.queryAddress();
            case "queryprotocol" -> server.queryProtocol().name().toLowerCase(Locale.ROOT);
            case "updatedat" ->
                BigDecimal.valueOf(server.updatedAt().toEpochMilli(), 3).toPlainString();
            default -> key.startsWith(RULE_PREFIX) ? rule(key.substring(RULE_PREFIX.length())) : ruleOrAlias(key);
        };
    }

    private @Nullable String ruleOrAlias(String key) {
        String value = rule(key);
        String field = ALIASES.get(key);
        return value == null && field != null ? get(field) : value;
    }

    private @Nullable String rule(String key) {
        String exact = server.rules().get(key);
        if (exact != null) {
            return exact;
        }
        if (++searches > SEARCHES_BEFORE_INDEXING) {
            return rulesInAnyCase().get(key);
        }
        for (Map.Entry<String, String> rule : server.rules().entrySet()) {
            if (rule.getKey().equalsIgnoreCase(key)) {
                return rule.getValue();
            }
        }
        return null;
    }

    private Map<String, String> rulesInAnyCase() {
        if (rulesInAnyCase == null) {
            Map<String, String> index = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            server.rules().forEach(index::putIfAbsent);
            rulesInAnyCase = index;
        }
        return rulesInAnyCase;
    }
}
