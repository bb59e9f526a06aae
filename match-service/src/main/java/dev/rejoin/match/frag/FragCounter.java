package dev.rejoin.match.frag;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.rating.PromotionNotifier;
import dev.rejoin.match.rating.RatingSchemes;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.IdempotencyRecords;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Turns a heartbeat's frags into ratings, once. Call it inside a write that has its revision. */
@Component
class FragCounter {
    private final GameDatabase database;
    private final IdempotencyRecords idempotencyRecords;
    private final RecentFrags recentFrags;
    private final FragsScheme scheme;
    private final PromotionNotifier promotions;
    private final MeterRegistry meters;

    private record Kill(KnownPlayer killer, KnownPlayer victim) {}

    FragCounter(
            GameDatabase database,
            IdempotencyRecords idempotencyRecords,
            RecentFrags recentFrags,
            FragsScheme scheme,
            PromotionNotifier promotions,
            MeterRegistry meters) {
        this.database = database;
        this.idempotencyRecords = idempotencyRecords;
        this.recentFrags = recentFrags;
        this.scheme = scheme;
        this.promotions = promotions;
        this.meters = meters;
    }

    void count(Game game, MatchApi.FragReport report, Map<Integer, KnownPlayer> admitted, long revision, Instant now) {
        RequestKey key = new RequestKey(report.heartbeat());
        if (idempotencyRecords.recall(key).isPresent()) {
            meter(game, "repeated", report.frags().size());
            return;
        }
        idempotencyRecords.remember(key, new IdempotencyRecords.Receipt(Long.toString(revision), now));
        List<Kill> kills = between(admitted, report.frags());
        apply(game, kills, revision, FragTally.dayOf(now));
        meter(game, "counted", kills.size());
        meter(game, "not-admitted", report.frags().size() - kills.size());
    }

    private static List<Kill> between(Map<Integer, KnownPlayer> admitted, List<MatchApi.Frag> frags) {
        List<Kill> kills = new ArrayList<>();
        for (MatchApi.Frag frag : frags) {
            KnownPlayer killer = admitted.get(frag.killer());
            KnownPlayer victim = admitted.get(frag.victim());
            if (killer != null && victim != null) {
                kills.add(new Kill(killer, victim));
            }
        }
        return kills;
    }

    private void apply(Game game, List<Kill> kills, long revision, long today) {
        Set<Integer> involved = new HashSet<>();
        kills.forEach(kill ->
                involved.addAll(List.of(kill.killer().id(), kill.victim().id())));
        Map<Integer, Integer> before = scheme.ratings(game, involved);
        FragTally tally = new FragTally(
                before,
                recentFrags.read(
                        kills.stream()
                                .map(kill -> new FragTally.Rivalry(
                                        kill.killer().id(), kill.victim().accountId()))
                                .distinct()
                                .toList(),
                        today));
        kills.forEach(kill -> tally.add(kill.killer(), kill.victim()));
        Map<Integer, Integer> raised = new HashMap<>(tally.ratings());
        raised.entrySet().removeAll(before.entrySet());
        scheme.write(revision, raised);
        recentFrags.write(tally.repeats(), today);
        promotions.announce(game, RatingSchemes.ranked(game, before), RatingSchemes.ranked(game, tally.ratings()));
    }

    private void meter(Game game, String outcome, int frags) {
        database.afterCommit(() -> meters.counter("rejoin.frags", "game", game.id(), "outcome", outcome)
                .increment(frags));
    }
}
