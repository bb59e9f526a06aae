package dev.rejoin.match.frag;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.RatingRules;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.player.PlayerTable;
import dev.rejoin.match.rating.RatingScheme;
import dev.rejoin.match.rating.RatingSchemes;
import dev.rejoin.platform.db.GameDatabase;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** Adds what frags earn to ratings, and takes it back. Either needs a write that has its revision. */
@Component
public class FragsScheme implements RatingScheme {
    private final GameDatabase database;
    private final FragRatingTable table;
    private final RecentFrags recentFrags;
    private final FragLog log;
    private final PlayerTable playerTable;
    private final MeterRegistry meters;

    /** Both maps have the same players. */
    public record Change(Map<Integer, Rating> before, Map<Integer, Rating> after) {}

    FragsScheme(
            GameDatabase database,
            FragRatingTable table,
            RecentFrags recentFrags,
            FragLog log,
            PlayerTable playerTable,
            MeterRegistry meters) {
        this.database = database;
        this.table = table;
        this.recentFrags = recentFrags;
        this.log = log;
        this.playerTable = playerTable;
        this.meters = meters;
    }

    @Override
    public RatingRules.Scheme name() {
        return RatingRules.Scheme.FRAGS;
    }

    @Override
    public String ratingColumn() {
        return "frag_rating";
    }

    @Override
    public Map<Integer, Integer> ratings(Game game, Collection<Integer> players) {
        return table.of(players);
    }

    /** @param players all the killers and victims, and whose ratings are wanted besides */
    public Change award(Game game, long revision, FragSource source, Collection<Integer> players, List<Kill> kills) {
        long today = FragTally.dayOf(source.at());
        Map<Integer, Integer> before = table.of(players);
        FragTally tally = new FragTally(
                before,
                recentFrags.read(kills.stream().map(Kill::rivalry).distinct().toList(), today));
        Map<Kill, FragLog.Earning> earnings = new LinkedHashMap<>();
        for (Kill kill : kills) {
            int earned = tally.add(kill.killer(), kill.victim());
            earnings.merge(
                    kill,
                    new FragLog.Earning(kill.killer().id(), kill.victim().id(), 1, earned),
                    FragLog.Earning::plus);
        }
        Map<Integer, Integer> raised = new HashMap<>(tally.ratings());
        raised.entrySet().removeAll(before.entrySet());
        table.write(revision, raised);
        recentFrags.write(tally.repeats(), today);
        log.add(
                source,
                earnings.values().stream().filter(each -> each.earned() > 0).toList());
        meter(game, "counted", kills.size());
        return new Change(RatingSchemes.ranked(game, before), RatingSchemes.ranked(game, tally.ratings()));
    }

    @Override
    public void revoke(Game game, long revision, List<Long> matches, Instant now) {
        takeBack(game, revision, log.markVoided(matches), now);
    }

    /** The frags also stop counting as repeats, so that made-up ones do not lower the worth of real ones to come. */
    void takeBack(Game game, long revision, List<FragLog.Entry> voided, Instant now) {
        if (voided.isEmpty()) {
            return;
        }
        long today = FragTally.dayOf(now);
        Map<Integer, Integer> ratings = new HashMap<>(
                table.of(voided.stream().map(FragLog.Entry::killer).distinct().toList()));
        Map<Integer, KnownPlayer> victims = playerTable.find(voided.stream()
                .map(FragLog.Entry::victim)
                .filter(Objects::nonNull)
                .toList());
        Map<FragTally.Rivalry, Integer> forgiven = new HashMap<>();
        for (FragLog.Entry entry : voided) {
            ratings.merge(entry.killer(), entry.earned(), (rating, earned) -> Math.max(0, rating - earned));
            KnownPlayer victim = entry.victim() == null ? null : victims.get(entry.victim());
            if (victim != null) {
                forgiven.merge(
                        new FragTally.Rivalry(entry.killer(), victim.accountId()),
                        FragTally.faded(entry.frags(), today - FragTally.dayOf(entry.at())),
                        Integer::sum);
            }
        }
        Map<FragTally.Rivalry, Integer> repeats = recentFrags.read(List.copyOf(forgiven.keySet()), today);
        repeats.replaceAll((rivalry, count) -> Math.max(0, count - requireNonNull(forgiven.get(rivalry))));
        table.write(revision, ratings);
        recentFrags.write(repeats, today);
        meter(game, "voided", voided.stream().mapToInt(FragLog.Entry::frags).sum());
    }

    public void meter(Game game, String outcome, int frags) {
        database.afterCommit(() -> meters.counter("rejoin.frags", "game", game.id(), "outcome", outcome)
                .increment(frags));
    }
}
