package dev.rejoin.lobby.adapter.gamespy;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.GameSpyRules;
import dev.rejoin.wire.gamespy.ChallengeResponse;
import java.util.Optional;

/** The game and the title behind a gamename. */
public record GameTitle(Game game, GameSpyRules.Title title) {
    public static Optional<GameTitle> named(GameCatalogue catalogue, String gamename) {
        return catalogue
                .byGamename(gamename)
                .flatMap(game -> game.gamespy().title(gamename).map(title -> new GameTitle(game, title)));
    }

    /** Whether a host has answered with any of the title's keys. Some send more bytes after the answer. */
    public boolean accepts(String challenge, String response) {
        return title.keys().stream().anyMatch(key -> response.startsWith(ChallengeResponse.of(key, challenge)));
    }
}
