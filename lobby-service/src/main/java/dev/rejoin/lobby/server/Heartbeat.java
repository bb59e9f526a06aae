package dev.rejoin.lobby.server;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a host reports, not yet checked. A null leaves a field as it is. */
public record Heartbeat(
        @Nullable String name,
        @Nullable Integer port,
        @Nullable Integer maxPlayers,
        @Nullable String room,
        @Nullable String map,
        @Nullable String mode,
        @Nullable Integer minRank,
        @Nullable Integer maxRank,
        @Nullable Boolean dedicated,
        @Nullable Map<String, @Nullable String> rules,
        @Nullable List<Player> players,
        @Nullable Long sequence,
        @Nullable List<Frag> frags) {

    public record Player(
            @Nullable Integer id,
            @Nullable String name,
            @Nullable Long score,
            @Nullable Boolean spectator) {}

    public record Frag(@Nullable Integer killer, @Nullable Integer victim) {}
}
