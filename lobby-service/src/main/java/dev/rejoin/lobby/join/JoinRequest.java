package dev.rejoin.lobby.join;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a joiner sends, not yet checked. */
public record JoinRequest(
        @Nullable Integer port,
        @Nullable Boolean observer,
        @Nullable Map<String, @Nullable String> data) {}
