package dev.rejoin.lobby.join;

import java.util.Locale;

/** How a join was settled. */
enum JoinOutcome {
    ACCEPTED,
    REFUSED,
    /** The host did not answer. */
    TIMEOUT,
    /** The server left the list first. */
    DELISTED,
    /** The joiner's session ended first. */
    CANCELLED;

    /** As metrics and a refusal's reason spell it. */
    String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
