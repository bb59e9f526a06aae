package dev.rejoin.lobby.gamespy.report;

import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import java.util.Optional;

/** The game behind a gamename, and the key of that title. */
public record Edition(Game game, String key) {
    public static Optional<Edition> named(GameCatalogue catalogue, String gamename) {
        return catalogue
                .byGamename(gamename)
                .flatMap(game -> game.gamespy().title(gamename).map(title -> new Edition(game, title.key())));
    }
}
