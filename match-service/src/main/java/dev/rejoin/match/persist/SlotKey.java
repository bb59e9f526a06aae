package dev.rejoin.match.persist;

import dev.rejoin.contracts.api.InputChecks;

/** Where a piece of data is. The types are GameSpy's: private 0 and 1, public 2 and 3, of which players write the odd ones. */
public record SlotKey(int player, int type, int index) {
    static final int PUBLIC_READ_ONLY = 2;

    public SlotKey {
        InputChecks.profileId("profile", player);
        InputChecks.range("type", type, 0, 3);
        InputChecks.range("index", index, 0, Integer.MAX_VALUE);
    }

    boolean isPublic() {
        return type >= PUBLIC_READ_ONLY;
    }

    boolean isWritable() {
        return type % 2 == 1;
    }
}
