package dev.rejoin.lobby.overview;

import dev.rejoin.contracts.game.Game;
import java.util.List;

/** Who is connected to a game's chat by an old protocol, through any replica. */
public interface ChatUsers {
    /** @param claimedProfile 0 for a guest */
    record User(String nick, int claimedProfile) {}

    List<User> connectedTo(Game game);
}
