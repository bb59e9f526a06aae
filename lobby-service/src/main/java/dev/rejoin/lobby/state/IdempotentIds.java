package dev.rejoin.lobby.state;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.session.Caller;
import org.jspecify.annotations.Nullable;

/** The ids of what a request creates. */
public final class IdempotentIds {
    private IdempotentIds() {}

    /** The same again for a repeat by the same session. Another session never finds what dies with this one. */
    public static String of(Caller caller, @Nullable RequestKey key) {
        return Ids.hashOf(caller.session() + "/" + RequestKey.idFor(key));
    }
}
