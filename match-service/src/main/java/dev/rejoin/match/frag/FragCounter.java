package dev.rejoin.match.frag;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.rating.PromotionNotifier;
import dev.rejoin.platform.db.IdempotencyRecords;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Turns a heartbeat's frags into ratings, once. Call it inside a write that has its revision. */
@Component
class FragCounter {
    private final IdempotencyRecords idempotencyRecords;
    private final FragsScheme scheme;
    private final PromotionNotifier promotions;

    FragCounter(IdempotencyRecords idempotencyRecords, FragsScheme scheme, PromotionNotifier promotions) {
        this.idempotencyRecords = idempotencyRecords;
        this.scheme = scheme;
        this.promotions = promotions;
    }

    void count(Game game, MatchApi.FragReport report, Map<Integer, KnownPlayer> admitted, long revision, Instant now) {
        RequestKey key = new RequestKey(report.heartbeat());
        if (idempotencyRecords.recall(key).isPresent()) {
            scheme.meter(game, "repeated", report.frags().size());
            return;
        }
        idempotencyRecords.remember(key, new IdempotencyRecords.Receipt(Long.toString(revision), now));
        List<Kill> kills = between(admitted, report.frags());
        FragsScheme.Change change = scheme.award(
                game, revision, new FragSource(null, report.host(), report.address(), now), admitted.keySet(), kills);
        promotions.announce(game, change.before(), change.after());
        scheme.meter(game, "not-admitted", report.frags().size() - kills.size());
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
}
