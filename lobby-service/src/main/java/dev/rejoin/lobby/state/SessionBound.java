package dev.rejoin.lobby.state;

import dev.rejoin.contracts.game.Game;
import java.util.stream.Stream;

/**
 * State that ends with a session. Every replica is told, so releasing twice must do no harm. Whoever creates such
 * state calls {@link SessionEndNotifier#confirm} after the write.
 */
public interface SessionBound {
    /** The sessions that hold something. */
    Stream<String> holders(Game game);

    /** Ends what this session holds, and nothing of the player's other sessions. */
    void release(Game game, String session);

    /** Puts right what a changed game file or missed changes have left behind. */
    default void repair(Game game) {}
}
