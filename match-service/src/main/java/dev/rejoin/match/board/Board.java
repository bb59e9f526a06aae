package dev.rejoin.match.board;

import dev.rejoin.match.rating.Levels;
import dev.rejoin.match.rating.Period;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import org.jspecify.annotations.Nullable;

/** Names one board. The rating board has no level, and no period but all time. */
public record Board(Kind kind, int level, Period period) {
    public static final Board RATING = new Board(Kind.RATING, 0, Period.ALL_TIME);

    public enum Kind {
        SCORE,
        COMBO,
        RATING
    }

    static Board parse(Game game, String name, @Nullable String level, Period period) {
        return switch (name) {
            case "score" -> new Board(Kind.SCORE, levelOf(game, level), period);
            case "combo" -> new Board(Kind.COMBO, levelOf(game, level), period);
            case "rating" -> {
                if (level != null) {
                    throw Refusal.invalid("The rating board takes no 'level'.");
                }
                if (!period.equals(Period.ALL_TIME)) {
                    throw Refusal.invalid("The rating board has no 'period' but all.");
                }
                yield RATING;
            }
            default ->
                throw Refusal.notFound("There is no board " + Input.quote(name) + ", only score, combo and rating.");
        };
    }

    private static int levelOf(Game game, @Nullable String given) {
        String level = Input.required("level", given);
        return game.level(Levels.checksumOf(level))
                .orElseThrow(() -> Refusal.notFound("This game has no level " + Input.quote(level) + "."))
                .checksum();
    }
}
