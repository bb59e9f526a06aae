package dev.rejoin.match.rating;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.Level;
import dev.rejoin.contracts.game.RatingRules;
import dev.rejoin.platform.db.GameDatabase;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Derives players' ratings from their bests and the marks. One statement reads both, so the answer is exact on every
 * replica and never waits for the boards. Call it inside {@link GameDatabase}.
 */
@Component
public class RatingReader {
    private final JdbcClient sql;
    private final FragRatings frags;

    private record Row(int matches, LevelBest best, LevelMarks marks) {}

    RatingReader(JdbcClient sql, FragRatings frags) {
        this.frags = frags;
        this.sql = sql;
    }

    /** Has an entry for every id, whether or not there is such a player. */
    public Map<Integer, Rating> ratings(Game game, Collection<Integer> players) {
        if (byFrags(game)) {
            return FragRatings.ranked(game, frags.read(players));
        }
        List<Row> rows = read(players);
        RatingScale scale = scaleOf(game, rows);
        Map<Integer, List<Row>> byPlayer =
                rows.stream().collect(Collectors.groupingBy(row -> row.best().player()));
        Map<Integer, Rating> ratings = new HashMap<>();
        players.forEach(player -> ratings.put(player, rate(scale, byPlayer.getOrDefault(player, List.of()))));
        return ratings;
    }

    StatsView stats(Game game, int player) {
        List<Row> rows = read(List.of(player));
        Rating rating = byFrags(game)
                ? requireNonNull(ratings(game, List.of(player)).get(player))
                : rate(scaleOf(game, rows), rows);
        Map<Integer, LevelBest> bests =
                rows.stream().map(Row::best).collect(Collectors.toMap(LevelBest::level, best -> best));
        return new StatsView(
                rating.rating(),
                rating.rank(),
                matches(rows),
                game.levels().stream()
                        .map(level -> levelStats(level, bests.get(level.checksum())))
                        .toList());
    }

    private List<Row> read(Collection<Integer> players) {
        Map<Integer, LevelMarks> marks = new HashMap<>();
        // OFFSET 0 keeps this to index probes, however many players are asked about.
        return sql.sql("""
                SELECT found.*, %s
                FROM unnest(?) AS asked (id), LATERAL (
                    SELECT best.*, (SELECT matches FROM match.standing WHERE player = asked.id) AS matches
                    FROM match.best WHERE player = asked.id AND period = 0 OFFSET 0) found
                JOIN match.mark USING (level)
                """.formatted(LevelMarks.COLUMNS))
                .param(players.stream().distinct().mapToInt(id -> id).toArray())
                .query((row, number) -> {
                    LevelBest best = LevelBest.read(row);
                    LevelMarks ofLevel = marks.get(best.level());
                    if (ofLevel == null) {
                        ofLevel = LevelMarks.read(row);
                        marks.put(best.level(), ofLevel);
                    }
                    return new Row(row.getInt("matches"), best, ofLevel);
                })
                .list();
    }

    private static boolean byFrags(Game game) {
        return game.rating().scheme() == RatingRules.Scheme.FRAGS;
    }

    private static RatingScale scaleOf(Game game, List<Row> rows) {
        Map<Integer, LevelMarks> marks = new HashMap<>();
        rows.forEach(row -> marks.put(row.best().level(), row.marks()));
        return RatingScale.of(game, marks);
    }

    private static Rating rate(RatingScale scale, List<Row> career) {
        return scale.rate(matches(career), career.stream().map(Row::best).toList());
    }

    private static int matches(List<Row> career) {
        return career.isEmpty() ? 0 : career.get(0).matches();
    }

    private static StatsView.LevelStats levelStats(Level level, @Nullable LevelBest best) {
        return new StatsView.LevelStats(
                level.name(),
                Level.hex(level.checksum()),
                best == null ? 0 : best.score(),
                best == null ? 0 : best.combo());
    }
}
