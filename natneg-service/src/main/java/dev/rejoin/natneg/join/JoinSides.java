package dev.rejoin.natneg.join;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.state.AcceptedJoin;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** Admits the two sessions of an accepted join, and nobody else. */
@Component
public final class JoinSides {
    private final LiveTable<AcceptedJoin> joins;
    private final Clock clock;

    /** The caller's place in a join. */
    public record Side(boolean host, String otherSession) {}

    JoinSides(LiveTables tables, Clock clock) {
        this.joins = AcceptedJoin.table(tables);
        this.clock = clock;
    }

    public Side require(Caller caller, String joinId) {
        // The record outlives its deadline while lobby-service is down.
        AcceptedJoin join = joins.get(caller.game(), joinId)
                .filter(accepted -> accepted.expiresAt().isAfter(clock.instant()))
                .orElseThrow(() ->
                        Refusal.notFound("There is no accepted join %s. It may be unanswered, declined or expired."
                                .formatted(InputChecks.quote(joinId))));
        if (caller.session().equals(join.hostSession())) {
            return new Side(true, join.joinerSession());
        }
        if (caller.session().equals(join.joinerSession())) {
            return new Side(false, join.hostSession());
        }
        throw Refusal.forbidden("Only the two sessions of a join may swap candidates or use its relay.");
    }
}
