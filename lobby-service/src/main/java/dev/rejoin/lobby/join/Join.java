package dev.rejoin.lobby.join;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One request to join a server.
 *
 * @param blocked the host blocks the joiner, and so hears nothing of this join
 * @param deadline when silence becomes a refusal; once there is an answer, when the join is forgotten
 */
record Join(
        String id,
        String server,
        String hostSession,
        int joinerId,
        String joinerSession,
        boolean observer,
        String key,
        boolean blocked,
        @Nullable Answer answer,
        Instant deadline) {

    /** @param address the server's, if the join is accepted */
    record Answer(
            JoinOutcome outcome,
            @Nullable String reason,
            @Nullable String address) {
        /** A refusal that is ours and not the host's. */
        static Answer because(JoinOutcome outcome) {
            return new Answer(outcome, outcome.id(), null);
        }

        boolean accepted() {
            return outcome == JoinOutcome.ACCEPTED;
        }
    }

    boolean pending() {
        return answer == null;
    }

    boolean isDue(Instant now) {
        return !now.isBefore(deadline);
    }

    Stream<String> sessions() {
        return Stream.of(joinerSession, hostSession);
    }

    boolean involves(String session) {
        return joinerSession.equals(session) || hostSession.equals(session);
    }

    List<String> audience() {
        return blocked ? List.of(joinerSession) : sessions().toList();
    }

    Join answered(Answer given, Instant forgetAt) {
        return new Join(id, server, hostSession, joinerId, joinerSession, observer, key, blocked, given, forgetAt);
    }
}
