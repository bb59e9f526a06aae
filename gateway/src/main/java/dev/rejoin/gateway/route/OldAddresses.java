package dev.rejoin.gateway.route;

import dev.rejoin.gateway.http.Request;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the game behind what an unmodified title asks for. Many shared a web server, so its name comes last. */
final class OldAddresses {
    private static final Pattern IN_FOLDER = Pattern.compile("/([^/]+)(/.*)", Pattern.DOTALL);
    private static final String API = "/v1/";
    /** GameSpy's usage count and version check, which name their title in the query. */
    private static final String SHARED_SCRIPTS = "/motd/";

    /** The path is that of the route, without a web folder. */
    record Found(Game game, String path) {}

    private OldAddresses() {}

    static Optional<Found> find(GameCatalogue catalogue, String hostname, String path, Request request) {
        if (path.startsWith(API)) {
            return Optional.empty();
        }
        Matcher folder = IN_FOLDER.matcher(path);
        if (folder.matches() && !folder.group(2).startsWith(API)) {
            Optional<Game> game = catalogue.byWebFolder(folder.group(1));
            if (game.isPresent()) {
                return Optional.of(new Found(game.get(), folder.group(2)));
            }
        }
        Optional<Game> named = path.startsWith(SHARED_SCRIPTS) ? byQuery(catalogue, request) : Optional.empty();
        return named.or(() -> catalogue.byHostname(hostname))
                .or(() -> catalogue.byOldHostname(hostname))
                .map(game -> new Found(game, path));
    }

    private static Optional<Game> byQuery(GameCatalogue catalogue, Request request) {
        return Optional.ofNullable(request.parameter("gamename"))
                .flatMap(catalogue::byGamename)
                .or(() -> Optional.ofNullable(request.parameter("productid"))
                        .filter(id -> id.matches("[0-9]{1,10}") && Long.parseLong(id) <= Integer.MAX_VALUE)
                        .map(Integer::valueOf)
                        .flatMap(catalogue::byProductId));
    }
}
