package dev.rejoin.match.snapshot;

import dev.rejoin.match.play.ReportedMatches;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.restart.Handover;
import dev.rejoin.platform.restart.RestartStore;
import dev.rejoin.platform.time.Jobs;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Stores snapshots, as matches or raw. The host will not send one again, so a final one waits out an outage. */
@Service
class SnapshotWriter {
    private static final Duration RETRY_PERIOD = Duration.ofSeconds(5);

    private final ReportedMatches matches;
    private final KeptSnapshots kept;
    private final GameCatalogue catalogue;
    private final MeterRegistry meters;
    private final Backlog<Pending> backlog;

    /**
     * @param report null for one that is only kept
     * @param problem why the game's mapping could not be used
     */
    record Pending(
            String game,
            RawSnapshot raw,
            ReportedMatches.@Nullable Report report,
            @Nullable String problem) {}

    SnapshotWriter(
            ReportedMatches matches,
            KeptSnapshots kept,
            GameCatalogue catalogue,
            RestartStore store,
            Limits limits,
            MeterRegistry meters,
            Jobs jobs) {
        this.matches = matches;
        this.kept = kept;
        this.catalogue = catalogue;
        this.meters = meters;
        this.backlog = new Backlog<>(
                limits.of(Limit.HELD_SNAPSHOTS), this::store, new Handover<>(store, "held-snapshots", Pending.class));
        jobs.every("take-over-snapshots", RETRY_PERIOD, backlog::takeOver);
        jobs.every("held-snapshots", RETRY_PERIOD, backlog::retry);
        jobs.whileRunning(() -> backlog::stop);
        Gauge.builder("rejoin.snapshots.held", backlog::size).register(meters);
    }

    void write(Pending snapshot) {
        try {
            if (snapshot.raw().done()) {
                backlog.run(snapshot);
            } else {
                store(snapshot);
            }
        } catch (Refusal refusal) {
            count(snapshot.game(), refusal.code().wireName());
        }
    }

    void count(String game, String outcome) {
        meters.counter("rejoin.snapshots", "game", game, "outcome", outcome).increment();
    }

    private void store(Pending snapshot) {
        try {
            catalogue.byId(snapshot.game()).ifPresent(game -> count(game.id(), outcomeOf(game, snapshot)));
        } catch (Refusal refusal) {
            if (refusal.code() == Code.UNAVAILABLE) {
                throw refusal;
            }
            count(snapshot.game(), refusal.code().wireName());
        }
    }

    /** One that does not fit is kept, so that the admin can mend the mapping. */
    private String outcomeOf(Game game, Pending snapshot) {
        String problem = snapshot.problem();
        if (snapshot.report() != null) {
            try {
                return matches.record(game, snapshot.report()) ? "match" : "repeat";
            } catch (Refusal refusal) {
                if (refusal.code() != Code.INVALID) {
                    throw refusal;
                }
                problem = refusal.detail();
            }
        }
        kept.keep(game, snapshot.raw(), problem);
        return problem == null ? "kept" : Code.INVALID.wireName();
    }
}
