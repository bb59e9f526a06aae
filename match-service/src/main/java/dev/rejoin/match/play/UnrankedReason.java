package dev.rejoin.match.play;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.RatingRules;
import dev.rejoin.match.rating.Score;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Why a match does not count. The names are stored, and clients see them. */
enum UnrankedReason {
    CHEATS_ON,
    GAME_NOT_RANKED,
    LEVEL_NOT_RANKED,
    MODE_NOT_RANKED,
    SCORE_OVER_CAP,
    TOO_FEW_PLAYERS,
    TOO_FAST,
    VOIDED;

    private static final int MIN_ACCOUNTS = 2;

    /**
     * The first reason that applies under the game file as it is now, or null for a ranked match.
     *
     * @param accounts how many accounts have confirmed and played it
     */
    static @Nullable UnrankedReason judge(
            Game game, int level, @Nullable String mode, List<Score> scores, long accounts) {
        RatingRules rules = game.rating();
        if (rules.scheme() != RatingRules.Scheme.LEVEL_BESTS) {
            return GAME_NOT_RANKED;
        }
        if (game.level(level).isEmpty()) {
            return LEVEL_NOT_RANKED;
        }
        if (mode != null && !rules.modes().isEmpty() && rules.modes().stream().noneMatch(mode::equalsIgnoreCase)) {
            return MODE_NOT_RANKED;
        }
        if (scores.stream().anyMatch(score -> Math.max(score.score(), score.combo()) > rules.maxScore())) {
            return SCORE_OVER_CAP;
        }
        return accounts < MIN_ACCOUNTS ? TOO_FEW_PLAYERS : null;
    }

    String wireName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
