package dev.rejoin.lobby.server;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Checks what a host sends. */
@Component
public class ServerInput {
    private static final int MAX_PORT = 65_535;
    private static final List<String> CLEARABLE = List.of("room", "map", "mode", "minRank", "maxRank");
    private final Limits limits;

    ServerInput(Limits limits) {
        this.limits = limits;
    }

    ServerSettings settings(Game game, ServerRegistration given) {
        requireRoom(game, given.room());
        return checked(given, Map.of());
    }

    /** @param cleared the fields to leave without a value */
    ServerSettings settings(Game game, ServerSettings old, Heartbeat given, Set<String> cleared) {
        for (String field : cleared) {
            if (!CLEARABLE.contains(field)) {
                throw Refusal.invalid("%s must not be null. Only these can be cleared: %s."
                        .formatted(InputChecks.quote(field), String.join(", ", CLEARABLE)));
            }
        }
        requireRoom(game, given.room());
        return checked(
                new ServerRegistration(
                        either(given.name(), old.name()),
                        either(given.port(), old.port()),
                        either(given.maxPlayers(), old.maxPlayers()),
                        cleared.contains("room") ? null : either(given.room(), old.room()),
                        cleared.contains("map") ? null : either(given.map(), old.map()),
                        cleared.contains("mode") ? null : either(given.mode(), old.mode()),
                        cleared.contains("minRank") ? null : either(given.minRank(), old.minRank()),
                        cleared.contains("maxRank") ? null : either(given.maxRank(), old.maxRank()),
                        either(given.dedicated(), old.dedicated()),
                        given.rules()),
                old.rules());
    }

    /** A roster may be longer than {@code maxPlayers}: observers are on it too. */
    List<ServerRoster.Row> rows(List<Heartbeat.Player> given, ServerRoster present) {
        List<ServerRoster.Row> rows = new ArrayList<>();
        for (Heartbeat.Player player : InputChecks.list("players", given, 0, limits.of(Limit.SERVER_PLAYERS))) {
            String field = "players[" + rows.size() + "].";
            rows.add(new ServerRoster.Row(
                    player.id() == null ? null : Integer.valueOf(InputChecks.profileId(field + "id", player.id())),
                    // Were it refused, one player with such a name could end the server.
                    ServerTexts.visible(InputChecks.line(field + "name", player.name(), limits.of(Limit.NAME_LENGTH))),
                    player.score(),
                    isSpectator(player, present)));
        }
        return rows;
    }

    /** Where the host does not say, and a UDP heartbeat cannot, one who joined to observe does so until they score. */
    private static boolean isSpectator(Heartbeat.Player player, ServerRoster present) {
        return requireNonNullElse(
                player.spectator(),
                requireNonNullElse(player.score(), 0L) == 0 && present.admitsAsObserver(player.id()));
    }

    void checkFrags(Heartbeat given) {
        List<Heartbeat.Frag> frags = InputChecks.list(
                "frags", requireNonNullElse(given.frags(), List.of()), 0, limits.of(Limit.FRAGS_PER_HEARTBEAT));
        for (int i = 0; i < frags.size(); i++) {
            InputChecks.profileId("frags[" + i + "].killer", frags.get(i).killer());
            InputChecks.profileId("frags[" + i + "].victim", frags.get(i).victim());
        }
        if (!frags.isEmpty()) {
            InputChecks.required("sequence", given.sequence());
        }
    }

    /** Not a 404, which tells a host that its server is gone. */
    public static void requireRoom(Game game, @Nullable String room) {
        if (room != null && game.room(room).isEmpty()) {
            throw Refusal.invalid("'room' must be a room of %s, not %s.".formatted(game.id(), InputChecks.quote(room)));
        }
    }

    private ServerSettings checked(ServerRegistration given, Map<String, String> oldRules) {
        Integer minRank = rank("minRank", given.minRank());
        Integer maxRank = rank("maxRank", given.maxRank());
        if (minRank != null && maxRank != null && minRank > maxRank) {
            throw Refusal.invalid("'minRank' (%d) must not be above 'maxRank' (%d).".formatted(minRank, maxRank));
        }
        return new ServerSettings(
                InputChecks.name("name", given.name(), limits.of(Limit.SERVER_NAME_LENGTH)),
                InputChecks.range("port", given.port(), 1, MAX_PORT),
                InputChecks.range("maxPlayers", given.maxPlayers(), 1, limits.of(Limit.SERVER_PLAYERS)),
                given.room(),
                InputChecks.optionalLine("map", given.map(), limits.of(Limit.MAP_LENGTH)),
                InputChecks.optionalLine("mode", given.mode(), limits.of(Limit.MODE_LENGTH)),
                minRank,
                maxRank,
                Boolean.TRUE.equals(given.dedicated()),
                rules(oldRules, given.rules()));
    }

    private Map<String, String> rules(Map<String, String> old, @Nullable Map<String, @Nullable String> changes) {
        Map<String, String> rules = InputChecks.pairs(
                "rules",
                old,
                changes,
                new InputChecks.PairLimits(
                        limits.of(Limit.RULES), limits.of(Limit.RULE_KEY_LENGTH), limits.of(Limit.RULE_VALUE_LENGTH)));
        int total = rules.entrySet().stream()
                .map(rule -> rule.getKey() + rule.getValue())
                .mapToInt(text -> text.codePointCount(0, text.length()))
                .sum();
        if (total > limits.of(Limit.RULES_TOTAL_LENGTH)) {
            throw Refusal.invalid("'rules' may have %d characters in all, and would have %d."
                    .formatted(limits.of(Limit.RULES_TOTAL_LENGTH), total));
        }
        return rules;
    }

    private static @Nullable Integer rank(String field, @Nullable Integer rank) {
        if (rank != null && rank < 0) {
            throw Refusal.invalid("'%s' must be 0 or more, not %d.".formatted(field, rank));
        }
        return rank;
    }

    private static <T> @Nullable T either(@Nullable T given, @Nullable T old) {
        return given != null ? given : old;
    }
}
