package dev.rejoin.match.snapshot;

import dev.rejoin.match.play.ReportedMatches;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.StatsRules.SnapshotKeys;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.live.GameSpyLogins;
import dev.rejoin.platform.time.Jobs;
import dev.rejoin.wire.gamespy.stats.StatsProofs;
import dev.rejoin.wire.gamespy.stats.ToStats;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/** Turns a final snapshot into a match, or keeps it raw. The host gets no reply, so each outcome is counted. */
@Service
public class Snapshots {
    private static final Duration RETRY_PERIOD = Duration.ofSeconds(5);
    private final ReportedMatches matches;
    private final KeptSnapshots kept;
    private final GameSpyLogins logins;
    private final Limits limits;
    private final MeterRegistry meters;
    private final Clock clock;
    private final Backlog backlog;

    Snapshots(
            ReportedMatches matches,
            KeptSnapshots kept,
            GameSpyLogins logins,
            Limits limits,
            MeterRegistry meters,
            Jobs jobs,
            Clock clock) {
        this.matches = matches;
        this.kept = kept;
        this.logins = logins;
        this.limits = limits;
        this.meters = meters;
        this.clock = clock;
        this.backlog = new Backlog(limits.of(Limit.HELD_SNAPSHOTS));
        jobs.every("held-snapshots", RETRY_PERIOD, backlog::retry);
        Gauge.builder("rejoin.snapshots.held", backlog::size).register(meters);
    }

    public void take(Origin origin, ToStats.Snapshot snapshot) {
        SnapshotKeys keys = origin.game().gamespy().stats().snapshot();
        try {
            if (keys == null) {
                kept.keep(origin, snapshot, null);
                count(origin, "kept");
            } else if (snapshot.done()) {
                map(origin, snapshot, keys);
            }
        } catch (Refusal refusal) {
            refused(origin, snapshot, refusal);
        }
    }

    private void map(Origin origin, ToStats.Snapshot snapshot, SnapshotKeys keys) {
        Reading reading = Reading.of(keys, snapshot.pairs(), limits.of(Limit.MATCH_PLAYERS));
        // Answers to another connection's challenge are not looked at, as they would count as wrong passwords.
        boolean begunHere = snapshot.connection() == null || snapshot.connection() == origin.connection();
        Set<Integer> confirmed = reading.answers().entrySet().stream()
                .filter(player -> begunHere && confirms(origin, player.getKey(), player.getValue()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        if (confirmed.isEmpty()) {
            count(origin, "unconfirmed");
            return;
        }
        ReportedMatches.Report report = new ReportedMatches.Report(
                origin.matchId(snapshot.match()),
                origin.address(),
                clock.instant(),
                reading.level(),
                reading.mode(),
                reading.cheats(),
                List.copyOf(reading.answers().keySet()),
                confirmed,
                reading.scores());
        backlog.run(() -> record(origin, snapshot, report));
    }

    private void record(Origin origin, ToStats.Snapshot snapshot, ReportedMatches.Report report) {
        try {
            count(origin, matches.record(origin.game(), report) ? "match" : "repeat");
        } catch (Refusal refusal) {
            if (refusal.code() == Code.UNAVAILABLE) {
                throw refusal;
            }
            refused(origin, snapshot, refusal);
        }
    }

    private boolean confirms(Origin origin, int profile, String answer) {
        try {
            return answer.matches("[0-9a-f]{32}")
                    && logins.confirms(
                            origin.game(),
                            profile,
                            StatsProofs.playerChallenge(origin.connection()),
                            answer,
                            origin.address());
        } catch (Refusal unchecked) {
            meters.counter("rejoin.snapshots.unchecked", "game", origin.game().id())
                    .increment();
            return false;
        }
    }

    /** One that does not fit is kept, so that the admin can mend the mapping. */
    private void refused(Origin origin, ToStats.Snapshot snapshot, Refusal refusal) {
        Code outcome = refusal.code();
        if (outcome == Code.INVALID) {
            try {
                kept.keep(origin, snapshot, refusal.detail());
            } catch (Refusal notKept) {
                outcome = notKept.code();
            }
        }
        count(origin, outcome.wireName());
    }

    private void count(Origin origin, String outcome) {
        meters.counter("rejoin.snapshots", "game", origin.game().id(), "outcome", outcome)
                .increment();
    }
}
