package dev.rejoin.match.play;

import dev.rejoin.match.rating.BestsWriter;
import dev.rejoin.match.rating.Ledger;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.db.Audit;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Strikes a match out. Every best, mark and rating becomes what it would be had the match never been played. */
@Service
class Voiding {
    private final GameDatabase database;
    private final MatchStore store;
    private final Seats seats;
    private final Ledger ledger;
    private final BestsWriter bests;
    private final Audit audit;
    private final Limits limits;
    private final Clock clock;

    record Details(List<Integer> players, @Nullable String reason) {}

    Voiding(
            GameDatabase database,
            MatchStore store,
            Seats seats,
            Ledger ledger,
            BestsWriter bests,
            Audit audit,
            Limits limits,
            Clock clock) {
        this.database = database;
        this.store = store;
        this.seats = seats;
        this.ledger = ledger;
        this.bests = bests;
        this.audit = audit;
        this.limits = limits;
        this.clock = clock;
    }

    /** An open match is closed. Voiding a match again changes nothing. */
    void strike(Game game, String id, @Nullable String reason) {
        Input.optionalLine("reason", reason, limits.of(Limit.REASON_LENGTH));
        database.change(game, () -> {
            Match match = store.lock(id);
            if (!match.isVoided()) {
                long revision = ledger.advance(game);
                List<Integer> players = seats.uncount(match);
                Instant finishedAt = match.strike(clock.instant());
                bests.uncount(revision, match.level(), finishedAt, players);
                audit.record(game, "void", "match:" + id, new Details(players, reason));
            }
        });
    }
}
