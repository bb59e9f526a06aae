package dev.rejoin.lobby.server;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.lobby.filter.ServerFilter;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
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
    private @Nullable Map<String, String> byFoldedName;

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
            case "minrank" -> text(server.minRank());
            case "maxrank" -> text(server.maxRank());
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
            return byFoldedName().get(folded(key));
        }
        for (Map.Entry<String, String> rule : server.rules().entrySet()) {
            if (rule.getKey().equalsIgnoreCase(key)) {
                return rule.getValue();
            }
        }
        return null;
    }

    private Map<String, String> byFoldedName() {
        if (byFoldedName == null) {
            Map<String, String> index = new HashMap<>();
            server.rules().forEach((name, value) -> index.putIfAbsent(folded(name), value));
            byFoldedName = index;
        }
        return byFoldedName;
    }

    /** The same for two names exactly if {@link String#equalsIgnoreCase} holds. */
    private static String folded(String name) {
        StringBuilder folded = new StringBuilder(name.length());
        for (int i = 0; i < name.length(); ) {
            int c = name.codePointAt(i);
            i += Character.charCount(c);
            folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c)));
        }
        return folded.toString();
    }

    private static @Nullable String text(@Nullable Integer number) {
        return number == null ? null : number.toString();
    }
}
