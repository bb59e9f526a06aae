package dev.rejoin.match.persist;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.StatsRules;

/** Where a piece of data is. The types are GameSpy's: private 0 and 1, public 2 and 3, of which players write the odd ones. */
public record SlotKey(int player, int type, int index) {
    private static final int PUBLIC_READ_ONLY = 2;

    public SlotKey {
        InputChecks.profileId("profile", player);
        InputChecks.range("type", type, 0, 3);
        InputChecks.range("index", index, 0, Integer.MAX_VALUE);
    }

    /** Whether it shows the player's stats in place of stored data. */
    public boolean showsStats(Game game) {
        return game.gamespy().stats().formats().contains(StatsRules.Format.PERSONAL_STATS)
                && type == PUBLIC_READ_ONLY
                && index <= game.levels().size();
    }

    boolean isPublic() {
        return type >= PUBLIC_READ_ONLY;
    }

    boolean isWritable() {
        return type % 2 == 1;
    }
}
