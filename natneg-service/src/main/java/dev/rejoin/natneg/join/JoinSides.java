package dev.rejoin.natneg.join;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.live.AcceptedJoin;
import dev.rejoin.platform.live.Caller;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** Admits the two sessions of an accepted join, and nobody else. */
@Component
public final class JoinSides {
    private final LiveTable<AcceptedJoin> joins;
    private final Clock clock;

    /** The caller's place in a join. */
    public record Place(boolean host, String otherSession) {}

    JoinSides(LiveTables tables, Clock clock) {
        this.joins = AcceptedJoin.table(tables);
        this.clock = clock;
    }

    public Place require(Caller caller, String joinId) {
        // The record outlives its deadline while lobby-service is down.
        AcceptedJoin join = joins.get(caller.game(), joinId)
                .filter(accepted -> accepted.expiresAt().isAfter(clock.instant()))
                .orElseThrow(() ->
                        Refusal.notFound("There is no accepted join %s. It may be unanswered, declined or expired."
                                .formatted(Input.quote(joinId))));
        if (caller.session().equals(join.hostSession())) {
            return new Place(true, join.joinerSession());
        }
        if (caller.session().equals(join.joinerSession())) {
            return new Place(false, join.hostSession());
        }
        throw Refusal.forbidden("Only the two sessions of a join may swap candidates or use its relay.");
    }
}
