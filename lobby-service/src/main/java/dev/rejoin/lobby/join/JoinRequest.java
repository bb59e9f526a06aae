package dev.rejoin.lobby.join;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.limit.DataLimits;
import dev.rejoin.platform.limit.Limits;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a joiner sends, not yet checked. */
public record JoinRequest(
        @Nullable Integer port,
        @Nullable Boolean observer,
        @Nullable Map<String, @Nullable String> data) {
    private static final int MAX_PORT = 65_535;

    /** 0 if there is none. */
    int checkedPort() {
        return port == null ? 0 : InputChecks.range("port", port, 1, MAX_PORT);
    }

    Map<String, String> checkedData(Limits limits) {
        return InputChecks.pairs("data", Map.of(), data, DataLimits.from(limits::of));
    }
}
