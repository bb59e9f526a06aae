package dev.rejoin.match.player;

import org.jspecify.annotations.Nullable;

/** Something that stores data of players. Each such bean takes part in an erasure's transaction. */
public interface PersonalData {
    /** @param account null if the player had no copy here */
    record Erasure(long revision, int player, @Nullable Long account) {}

    /** The player's copy is erased and locked by now, so nothing adds to their data. */
    void erase(Erasure erasure);
}
