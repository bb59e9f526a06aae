package dev.rejoin.profile.session;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.Availability;
import dev.rejoin.platform.live.ClientKind;
import dev.rejoin.platform.live.LiveSession;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** While a game is not available, it takes no logins and has no {@code game} sessions. */
@Component
class Maintenance implements LiveTable.Listener<Availability> {
    private static final Duration DEFAULT_RETRY = Duration.ofMinutes(1);

    private final LiveTable<Availability> availability;
    private final Sessions sessions;
    private final Clock clock;

    Maintenance(LiveTables tables, Sessions sessions, Clock clock) {
        this.availability = Availability.table(tables);
        this.sessions = sessions;
        this.clock = clock;
        availability.watch(this);
    }

    /** The answer to a login, unless the game is available. */
    Optional<Refusal> refusal(Game game) {
        return availability
                .get(game, Availability.KEY)
                .filter(current -> current.status() != Availability.State.AVAILABLE)
                .map(current -> {
                    String fallback = game.name()
                            + (current.status() == Availability.State.RETIRED
                                    ? " is retired."
                                    : " is down for maintenance.");
                    Instant until = current.until();
                    Duration retry = until != null && until.isAfter(clock.instant())
                            ? Duration.between(clock.instant(), until)
                            : DEFAULT_RETRY;
                    return new Refusal(Code.UNAVAILABLE, requireNonNullElse(current.message(), fallback), retry)
                            .with("availability", current.status());
                });
    }

    @Override
    public void changed(Game game, LiveTable.Change<Availability> change) {
        refresh(game);
    }

    @Override
    public void refresh(Game game) {
        if (refusal(game).isPresent()) {
            sessions.close(
                    game,
                    sessions.allOpen(game, ClientKind.GAME).stream()
                            .map(LiveSession::id)
                            .toList(),
                    CloseReason.MAINTENANCE);
        }
    }
}
