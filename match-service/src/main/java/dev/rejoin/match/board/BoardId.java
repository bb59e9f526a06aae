package dev.rejoin.match.board;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.rating.BoardPeriod;
import dev.rejoin.match.rating.LevelParser;
import org.jspecify.annotations.Nullable;

/** Names one board. The rating board has no level, and no period but all time. */
public record BoardId(Kind kind, int level, BoardPeriod period) {
    public static final BoardId RATING = new BoardId(Kind.RATING, 0, BoardPeriod.ALL_TIME);

    public enum Kind {
        SCORE,
        COMBO,
        RATING
    }

    public static BoardId parse(Game game, String name, @Nullable String level, BoardPeriod period) {
        return switch (name) {
            case "score" -> new BoardId(Kind.SCORE, levelOf(game, level), period);
            case "combo" -> new BoardId(Kind.COMBO, levelOf(game, level), period);
            case "rating" -> {
                if (level != null) {
                    throw Refusal.invalid("The rating board takes no 'level'.");
                }
                if (!period.equals(BoardPeriod.ALL_TIME)) {
                    throw Refusal.invalid("The rating board has no 'period' but all.");
                }
                yield RATING;
            }
            default ->
                throw Refusal.notFound(
                        "There is no board " + InputChecks.quote(name) + ", only score, combo and rating.");
        };
    }

    private static int levelOf(Game game, @Nullable String given) {
        String level = InputChecks.required("level", given);
        return game.level(LevelParser.checksumOf(level))
                .orElseThrow(() -> Refusal.notFound("This game has no level " + InputChecks.quote(level) + "."))
                .checksum();
    }
}
