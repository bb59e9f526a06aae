package dev.rejoin.match.player;

import dev.rejoin.contracts.api.PlayerRef;

/** A player who has not been erased. */
public record KnownPlayer(int id, long accountId, String name) {
    public PlayerRef ref() {
        return new PlayerRef(id, name);
    }
}
