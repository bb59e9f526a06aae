package dev.rejoin.lobby.adapter.gamespy.browse;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.lobby.filter.ServerFilter;

/** A query that was admitted. It holds the game's id, as the game's file may change. */
record ListQuery(String game, ServerFilter filter) {
    Game gameIn(GameCatalogue catalogue) {
        return catalogue.byId(game).orElseThrow(() -> Refusal.notFound("The game is no longer served."));
    }
}
