package dev.rejoin.match.rating;

import static dev.rejoin.match.GameFixture.BOSTON;
import static dev.rejoin.match.GameFixture.elsewhere;
import static dev.rejoin.match.GameFixture.numbers;
import static dev.rejoin.match.GameFixture.scored;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.match.GameFixture;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.ServiceRig.Player;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import tools.jackson.databind.JsonNode;

/** Plays random evenings on two replicas, and compares them with a model that works everything out from the start. */
class RatingPropertiesTest {
    private static final List<String> LEVELS = List.of(BOSTON, "load_SE");
    private static final int MAX_RATING = 3500;

    private record Line(int match, String level, int player, long score, long combo) {}

    @Property(seed = "1994", tries = 2, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void ratingsAndBoardsAreThoseOfTheModel(@ForAll long seed) {
        Random random = new Random(seed);
        // The players take Boston past a size at which its mark moves down, or stops moving.
        for (int crowd : List.of(5, 85, 96)) {
            playAnEvening(random, crowd);
        }
    }

    private static void playAnEvening(Random random, int crowd) {
        GameFixture gameFixture = new GameFixture();
        List<Line> history = new ArrayList<>();
        gameFixture.crowd(crowd);
        IntStream.rangeClosed(1, crowd).forEach(n -> history.add(new Line(0, BOSTON, 1_000_000 + n, 1000L * n, 0)));
        List<Player> players = new ArrayList<>(IntStream.range(0, 12)
                .mapToObj(n -> gameFixture.signUp("P" + n))
                .toList());
        for (int match = 1; match <= 16; match++) {
            Collections.shuffle(players, random);
            if (match % 7 == 0) {
                Player gone = players.remove(0);
                gameFixture.erase(gone);
                history.removeIf(line -> line.player() == gone.id());
            }
            String level = LEVELS.get(random.nextInt(3) / 2);
            GameFixture.PlayerScore[] scores = players.stream()
                    .limit(2 + random.nextInt(3))
                    .map(player -> scored(player, 100L * crowd * random.nextInt(14), random.nextInt(4)))
                    .toArray(GameFixture.PlayerScore[]::new);
            JsonNode done = gameFixture.play(level, scores);
            for (GameFixture.PlayerScore score : scores) {
                history.add(new Line(match, level, score.player().id(), score.score(), score.combo()));
            }
            Map<Integer, Integer> ratings = ratings(history);
            done.get("scores")
                    .forEach(score -> assertThat(score.get("rating").asInt())
                            .isEqualTo(ratings.get(score.get("profile").asInt())));
            Http visitor = random.nextBoolean() ? gameFixture.visitor : elsewhere(gameFixture.visitor);
            Player sample = players.get(random.nextInt(players.size()));
            JsonNode stats = visitor.get("/v1/stats/" + sample.id()).expect(200);
            int rating = ratings.getOrDefault(sample.id(), 0);
            assertThat(stats.get("rating").asInt()).isEqualTo(rating);
            assertThat(stats.get("rank").asInt()).isEqualTo(10 * rating / MAX_RATING);
            compareBoards(visitor, history, level, ratings);
        }
    }

    private static void compareBoards(Http visitor, List<Line> history, String level, Map<Integer, Integer> ratings) {
        List<Integer> byRating = ratings.keySet().stream()
                .sorted(Comparator.<Integer, Integer>comparing(ratings::get)
                        .reversed()
                        .thenComparing(id -> id))
                .toList();
        List<JsonNode> board = visitor.get("/v1/boards/rating?limit=1000").items();
        assertThat(numbers(board, "profile/id")).isEqualTo(byRating);
        assertThat(numbers(board, "value"))
                .isEqualTo(byRating.stream().map(ratings::get).toList());
        Map.<String, ToLongFunction<Line>>of("score?period=all", Line::score, "combo?period=month", Line::combo)
                .forEach((query, value) -> assertThat(visitor.get("/v1/boards/" + query + "&limit=1000&level=" + level)
                                .items())
                        .extracting(item -> List.of(
                                        item.at("/profile/id").asInt(),
                                        item.get("value").asLong(),
                                        item.get("rating").asInt())
                                .toString())
                        .isEqualTo(board(history, level, value).stream()
                                .map(line -> List.of(line.player(), value.applyAsLong(line), ratings.get(line.player()))
                                        .toString())
                                .toList()));
    }

    private static Map<Integer, Integer> ratings(List<Line> history) {
        Map<Integer, Integer> ratings = new HashMap<>();
        history.forEach(line -> ratings.merge(line.player(), 10, (sum, more) -> Math.min(500, sum + more)));
        int lowerMarks = Math.max(0, Math.min(19, ratings.size() - 9));
        for (String level : LEVELS) {
            for (ToLongFunction<Line> value : List.<ToLongFunction<Line>>of(Line::score, Line::combo)) {
                List<Line> board = board(history, level, value);
                int mark = Math.min(9, board.size() / 10);
                int last = Math.min(board.size() - 1, mark + lowerMarks);
                for (Line line : board) {
                    long best = value.applyAsLong(line);
                    long points = 0;
                    for (int place = mark; place <= last && best > 0; place++) {
                        long there = Math.max(best, value.applyAsLong(board.get(place)));
                        points = Math.max(points, (100 - 5L * (place - mark)) * best / there);
                    }
                    ratings.merge(line.player(), (int) points, Integer::sum);
                }
            }
        }
        return ratings;
    }

    private static List<Line> board(List<Line> history, String level, ToLongFunction<Line> value) {
        Map<Integer, Line> bests = new LinkedHashMap<>();
        history.stream()
                .filter(line -> line.level().equals(level))
                .sorted(Comparator.comparingLong(value)
                        .reversed()
                        .thenComparingInt(Line::match)
                        .thenComparingInt(Line::player))
                .forEach(line -> bests.putIfAbsent(line.player(), line));
        return List.copyOf(bests.values());
    }
}
