package dev.rejoin.match.rating;

import java.util.Locale;

/** Why a match does not count. The names are stored, and clients see them. */
public enum UnrankedReason {
    CHEATS_ON,
    GAME_NOT_RANKED,
    LEVEL_NOT_RANKED,
    MODE_NOT_RANKED,
    SCORE_OVER_CAP,
    NO_RANKED_STAT,
    STAT_OUT_OF_BOUNDS,
    SERVER_NOT_TRUSTED,
    TOO_FEW_PLAYERS,
    TOO_FAST,
    CANCELLED,
    EXPIRED,
    VOIDED;

    public String wireName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
