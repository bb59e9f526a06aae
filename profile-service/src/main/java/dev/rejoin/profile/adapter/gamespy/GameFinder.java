package dev.rejoin.profile.adapter.gamespy;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.wire.gamespy.BackslashPairs;
import java.net.InetAddress;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Finds the game that a login or a search is for. Older clients say less about it, and the oldest nothing. */
@Component
class GameFinder {
    private static final String DEFAULT_GAME = "rejoin.gamespy.default-game";

    private final GameCatalogue catalogue;
    private final SessionKeys keys;
    private final RefusedRequests refused;
    private final String defaultGame;

    GameFinder(GameCatalogue catalogue, SessionKeys keys, RefusedRequests refused, GameSpyLoginProperties properties) {
        this.catalogue = catalogue;
        this.keys = keys;
        this.refused = refused;
        this.defaultGame = properties.defaultGame();
    }

    Game find(WellKnownPort port, BackslashPairs request, InetAddress from) {
        Optional<String> gamename = request.get("gamename").filter(name -> !name.isEmpty());
        Optional<Integer> product = request.integer("productid").or(() -> request.integer("productID"));
        // Product 0 means none. It belongs to a title that has no other way to be told, as Generals.
        // An import must not take such players from the default game.
        return gamename.flatMap(catalogue::byGamename)
                .or(() -> product.flatMap(id -> catalogue
                        .byProductId(id)
                        .filter(game -> id != 0 || (gamename.isEmpty() && !catalogue.isImported(game)))))
                .or(() ->
                        Independently.collect(
                                        catalogue.inUse(),
                                        each -> keys.searcher(each, request, from)
                                                .map(searcher -> each))
                                .stream()
                                .findFirst())
                .or(() -> catalogue.byId(defaultGame))
                .or(() -> gamename.isEmpty() && product.orElse(0) == 0 ? catalogue.byProductId(0) : Optional.empty())
                .orElseThrow(() -> unknown(
                        port, gamename.orElse(""), product.map(String::valueOf).orElse("")));
    }

    private Refusal unknown(WellKnownPort port, String gamename, String product) {
        refused.add(
                port,
                gamename.isEmpty() ? null : gamename,
                RefusedRequests.UNKNOWN_GAME,
                product.isEmpty() ? "" : "product id " + product);
        return new Refusal(
                ErrorCode.UNKNOWN_GAME,
                "No game here has the gamename %s or the product id %s, and %s names none."
                        .formatted(InputChecks.quote(gamename), InputChecks.quote(product), DEFAULT_GAME));
    }
}
