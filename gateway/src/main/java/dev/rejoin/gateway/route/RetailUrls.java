package dev.rejoin.gateway.route;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.WebFile;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpRequest;

/** Finds the game behind what an unmodified title asks for. Many shared a web server, so its name comes last. */
final class RetailUrls {
    private static final Pattern IN_FOLDER = Pattern.compile("/([^/]+)(/.*)", Pattern.DOTALL);
    private static final String API = "/v1/";
    /** GameSpy's usage count and version check, which name their title in the query. */
    private static final String SHARED_SCRIPTS = "/motd/";

    /**
     * @param path that of the route, without a web folder
     * @param file set if the game file lists what is asked for, which then takes the place of any route
     */
    record Found(Game game, String path, @Nullable WebFile file) {}

    private RetailUrls() {}

    static Optional<Found> find(GameCatalogue catalogue, String hostname, String path, ServerHttpRequest request) {
        if (path.startsWith(API)) {
            return Optional.empty();
        }
        List<Game> publishers = catalogue.byOldHostname(hostname);
        for (Game game : publishers) {
            Optional<WebFile> file = game.gamespy().file(path);
            if (file.isPresent()) {
                return Optional.of(new Found(game, path, file.get()));
            }
        }
        Matcher folder = IN_FOLDER.matcher(path);
        if (folder.matches() && !folder.group(2).startsWith(API)) {
            Optional<Game> game = catalogue.byWebFolder(folder.group(1));
            if (game.isPresent()) {
                return Optional.of(new Found(
                        game.get(),
                        folder.group(2),
                        game.get().gamespy().file(path).orElse(null)));
            }
        }
        Optional<Game> named = path.startsWith(SHARED_SCRIPTS) ? byQuery(catalogue, request) : Optional.empty();
        return named.or(() -> catalogue.byHostname(hostname))
                .or(() -> publishers.size() == 1 ? Optional.of(publishers.get(0)) : Optional.empty())
                .map(game -> new Found(game, path, null));
    }

    /** Whether it is an unmodified title that asks, rather than a scanner or a ported game. */
    static boolean isRetailHost(GameCatalogue catalogue, String hostname) {
        return hostname.toLowerCase(Locale.ROOT).endsWith(".gamespy.com")
                || !catalogue.byOldHostname(hostname).isEmpty();
    }

    private static Optional<Game> byQuery(GameCatalogue catalogue, ServerHttpRequest request) {
        return Optional.ofNullable(request.getQueryParams().getFirst("gamename"))
                .flatMap(catalogue::byGamename)
                .or(() -> Optional.ofNullable(request.getQueryParams().getFirst("productid"))
                        .filter(id -> id.matches("[0-9]{1,10}") && Long.parseLong(id) <= Integer.MAX_VALUE)
                        .map(Integer::valueOf)
                        .flatMap(catalogue::byProductId));
    }
}
