package dev.rejoin.lobby.server;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A new server as its host describes it, not yet checked. */
public record ServerRegistration(
        @Nullable String name,
        @Nullable Integer port,
        @Nullable Integer maxPlayers,
        @Nullable String room,
        @Nullable String map,
        @Nullable String mode,
        @Nullable Integer minRank,
        @Nullable Integer maxRank,
        @Nullable Boolean dedicated,
        @Nullable Map<String, @Nullable String> rules) {}
