package dev.rejoin.lobby.gamespy.browse;

import dev.rejoin.lobby.filter.Filter;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;

/** A query that was admitted. It holds the game's id, as the game's file may change. */
record Search(String game, Filter filter) {
    Game gameIn(GameCatalogue catalogue) {
        return catalogue.byId(game).orElseThrow(() -> Refusal.notFound("The game is no longer served."));
    }
}
