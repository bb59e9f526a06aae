package dev.rejoin.lobby.join;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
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

    enum Outcome {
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

    /** @param address the server's, if the join is accepted */
    record Answer(
            Outcome outcome,
            @Nullable String reason,
            @Nullable String address) {
        /** A refusal that is ours and not the host's. */
        static Answer because(Outcome outcome) {
            return new Answer(outcome, outcome.id(), null);
        }

        boolean accepted() {
            return outcome == Outcome.ACCEPTED;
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
