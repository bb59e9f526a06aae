package dev.rejoin.match.frag;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.RatingRules;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.player.PlayerLookup;
import dev.rejoin.match.player.PlayerTable;
import dev.rejoin.match.rating.FragRatings;
import dev.rejoin.match.rating.PromotionNotifier;
import dev.rejoin.match.rating.RevisionCounter;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.IdempotencyRecords;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Service;

/** Counts the frags of trusted servers, once. */
@Service
public class FragService {
    private final GameDatabase database;
    private final PlayerLookup players;
    private final PlayerTable copies;
    private final RevisionCounter revisionCounter;
    private final IdempotencyRecords idempotencyRecords;
    private final AdmittedPlayers admittedPlayers;
    private final RecentFrags recentFrags;
    private final FragRatings ratings;
    private final PromotionNotifier promotions;
    private final MeterRegistry meters;
    private final Clock clock;

    private record Kill(KnownPlayer killer, KnownPlayer victim) {}

    FragService(
            GameDatabase database,
            PlayerLookup players,
            PlayerTable copies,
            RevisionCounter revisionCounter,
            IdempotencyRecords idempotencyRecords,
            AdmittedPlayers admittedPlayers,
            RecentFrags recentFrags,
            FragRatings ratings,
            PromotionNotifier promotions,
            MeterRegistry meters,
            Clock clock) {
        this.database = database;
        this.players = players;
        this.copies = copies;
        this.revisionCounter = revisionCounter;
        this.idempotencyRecords = idempotencyRecords;
        this.admittedPlayers = admittedPlayers;
        this.recentFrags = recentFrags;
        this.ratings = ratings;
        this.promotions = promotions;
        this.meters = meters;
        this.clock = clock;
    }

    /** Returns once the report is committed. */
    public void count(Game game, MatchApi.FragReport report) {
        if (game.rating().scheme() != RatingRules.Scheme.FRAGS) {
            return;
        }
        Set<Integer> named = new HashSet<>(report.admitted());
        report.frags().forEach(frag -> named.addAll(List.of(frag.killer(), frag.victim())));
        // Copies those who are so new that profile-service has not sent them yet.
        players.find(game, named);
        database.change(game, () -> {
            // From here to the commit, no other report and no erasure of this game runs.
            long revision = revisionCounter.advance(game);
            long today = LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC).toEpochDay();
            Set<Integer> ids = new HashSet<>(report.admitted());
            ids.addAll(admittedPlayers.among(report.server(), named, today));
            Map<Integer, KnownPlayer> admitted = copies.find(ids);
            admittedPlayers.keep(report.server(), admitted.keySet(), today);
            if (report.frags().isEmpty()) {
                return;
            }
            RequestKey key = new RequestKey(report.heartbeat());
            if (idempotencyRecords.recall(key).isPresent()) {
                meter(game, "repeated", report.frags().size());
                return;
            }
            idempotencyRecords.remember(key, new IdempotencyRecords.Receipt(Long.toString(revision), clock.instant()));
            List<Kill> kills = between(admitted, report.frags());
            apply(game, kills, revision, today);
            meter(game, "counted", kills.size());
            meter(game, "not-admitted", report.frags().size() - kills.size());
        });
    }

    /** Inside an erasure, before the player's copy goes. */
    public void erase(long revision, int player) {
        ratings.erase(revision, player);
        recentFrags.erase(player);
        admittedPlayers.erase(player);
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
        Map<Integer, Integer> before = ratings.read(involved);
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
        ratings.write(revision, raised);
        recentFrags.write(tally.repeats(), today);
        promotions.announce(game, FragRatings.ranked(game, before), FragRatings.ranked(game, tally.ratings()));
    }

    private void meter(Game game, String outcome, int frags) {
        database.afterCommit(() -> meters.counter("rejoin.frags", "game", game.id(), "outcome", outcome)
                .increment(frags));
    }
}
