package dev.rejoin.contracts.state;

import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import java.time.Instant;

/** The two sides of a join that the host has accepted. lobby-service writes and expires it; natneg-service reads it. */
public record AcceptedJoin(String id, String hostSession, String joinerSession, Instant expiresAt) {
    /** Keyed by the join's id. */
    public static LiveTable<AcceptedJoin> table(LiveTables tables) {
        return tables.expiring("accepted-joins", AcceptedJoin.class, AcceptedJoin::expiresAt);
    }
}
