package dev.rejoin.contracts.session;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The sessions on the backplane. profile-service writes them; a token check reads them without its help. */
public final class LiveSessions {
    /** For this long a closed session's token is told why it was closed. */
    public static final Duration CLOSED_MEMORY = Duration.ofMinutes(10);

    /** A deadline is set this much too late, so that a busy session costs one write in so long. */
    private static final Duration SLACK = Duration.ofSeconds(3);

    private final LiveTable<LiveSession> table;
    private final Clock clock;

    public LiveSessions(LiveTables tables, Clock clock) {
        this.clock = clock;
        this.table = tables.expiring(
                "sessions",
                LiveSession.class,
                session ->
                        clock.instant().plus(session.active() ? session.client().idleTime() : CLOSED_MEMORY));
    }

    /** Keyed by session id. A session has ended when its record is closed or gone. */
    public LiveTable<LiveSession> table() {
        return table;
    }

    /** Those of the ids whose session is active. */
    public Set<String> activeAmong(Game game, Collection<String> ids) {
        return table.getAll(game, ids).stream()
                .filter(LiveSession::active)
                .map(LiveSession::id)
                .collect(Collectors.toSet());
    }

    /** For a request past the token check. A record that is missing may only be lost, so its player is to try again. */
    public LiveSession requireActive(Game game, String id) {
        return requireOpen(
                table.get(game, id).orElseThrow(() -> Refusal.unavailable("The session is being closed or restored.")));
    }

    /**
     * The one token check: fails with a {@link Refusal} unless the session is active, and counts as activity.
     *
     * @param id {@link Ids#hashOf} the token
     * @param resume asks profile-service about a session that the backplane lacks
     */
    public CompletableFuture<LiveSession> check(
            Game game, String id, Supplier<CompletableFuture<Optional<LiveSession>>> resume) {
        return touch(game, id)
                .thenCompose(found -> found.isPresent() ? CompletableFuture.completedFuture(found) : resume.get())
                .thenApply(found -> requireOpen(found.orElseThrow(() -> new Refusal(
                        ErrorCode.NO_SESSION,
                        "The token is not that of a session in " + game.id() + ". Log in again."))));
    }

    /** Counts as the session's activity, if it is on the backplane. */
    public CompletableFuture<Optional<LiveSession>> touch(Game game, String id) {
        return table.entry(game, id).thenCompose(found -> {
            Optional<LiveSession> session = found.map(LiveTable.Entry::value);
            if (found.isPresent() && found.get().value().active()) {
                Instant idleAt =
                        clock.instant().plus(found.get().value().client().idleTime());
                if (found.get().deadline().isBefore(idleAt)) {
                    return table.extend(game, id, idleAt.plus(SLACK)).thenApply(done -> session);
                }
            }
            return CompletableFuture.completedFuture(session);
        });
    }

    private static LiveSession requireOpen(LiveSession session) {
        String reason = session.closedFor();
        if (reason != null) {
            throw new Refusal(ErrorCode.NO_SESSION, "The session is closed (" + reason + "). Log in again.")
                    .with("session", session.id())
                    .with("reason", reason);
        }
        return session;
    }
}
