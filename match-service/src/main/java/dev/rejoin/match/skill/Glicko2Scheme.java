package dev.rejoin.match.skill;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.RatingRules;
import dev.rejoin.match.rating.RankedMatch;
import dev.rejoin.match.rating.RatingScheme;
import dev.rejoin.match.rating.Score;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Decides who stands against whom in a match, and stores what {@link SkillTally} makes of their places. */
@Component
class Glicko2Scheme implements RatingScheme {

    private static final Comparator<Score> BY_PLACE =
            Comparator.comparingInt(Glicko2Scheme::placeOf).thenComparing(Score::side);

    private final SkillHistory history;
    private final SkillReplay replay;

    Glicko2Scheme(SkillHistory history, SkillReplay replay) {
        this.history = history;
        this.replay = replay;
    }

    @Override
    public RatingRules.Scheme name() {
        return RatingRules.Scheme.GLICKO_2;
    }

    @Override
    public boolean demotes() {
        return true;
    }

    @Override
    public String ratingColumn() {
        return "skill_rating";
    }

    @Override
    public Map<Integer, Integer> ratings(Game game, Collection<Integer> players) {
        Map<Integer, Integer> ratings = new HashMap<>(history.shownRatings(players));
        players.forEach(player -> ratings.putIfAbsent(player, RatingRules.NEWCOMER_SKILL));
        return ratings;
    }

    @Override
    public boolean ratesResults() {
        return true;
    }

    /** Leaving is no way around a loss: they come last, each alone. */
    @Override
    public List<Score> withLeavers(List<Score> scores, List<Integer> confirmed) {
        List<Integer> reported = scores.stream().map(Score::profile).toList();
        if (confirmed.stream().noneMatch(reported::contains)) {
            return scores;
        }
        int last = scores.stream().mapToInt(Glicko2Scheme::placeOf).max().orElseThrow() + 1;
        return Stream.concat(
                        scores.stream(),
                        confirmed.stream()
                                .filter(player -> !reported.contains(player))
                                .map(player -> new Score(player, 0, 0).on(null, last)))
                .toList();
    }

    /** An account on several sides is only on its worst, so it can neither beat itself nor spoil a match that it lost. */
    @Override
    public List<Score> contenders(List<Score> confirmed, Function<Score, Long> accountOf) {
        Map<Long, Score> worst =
                confirmed.stream().collect(Collectors.toMap(accountOf, score -> score, BinaryOperator.maxBy(BY_PLACE)));
        List<Score> contenders = confirmed.stream()
                .filter(score ->
                        requireNonNull(worst.get(accountOf.apply(score))).side().equals(score.side()))
                .toList();
        return contenders.stream().map(Score::side).distinct().count() < 2 ? List.of() : contenders;
    }

    @Override
    public void count(RankedMatch match) {
        List<String> sides = match.contenders().stream().map(Score::side).toList();
        List<SkillSeat> seats = new ArrayList<>();
        for (Score score : match.contenders()) {
            seats.add(SkillSeat.unrated(
                    seats.size(),
                    score.profile(),
                    sides.indexOf(score.side()),
                    placeOf(score),
                    match.counted().contains(score)));
        }
        long day = LocalDate.ofInstant(match.finishedAt(), ZoneOffset.UTC).toEpochDay();
        List<Integer> players = match.contenders().stream().map(Score::profile).toList();
        SkillTally tally = new SkillTally(history.latestBefore(Long.MAX_VALUE, players));
        history.add(match.number(), day, tally.rate(day, seats));
    }

    @Override
    public void revoke(Game game, long revision, List<Long> matches, Instant now) {
        replay.revokeMatches(game, revision, matches);
    }

    private static int placeOf(Score score) {
        return requireNonNull(score.place());
    }
}
