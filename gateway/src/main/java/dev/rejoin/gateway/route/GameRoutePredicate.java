package dev.rejoin.gateway.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rejoin.gateway.connection.HostHeader;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.game.WebFile;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;

/**
 * Finds a request's game: by {@code /g/{game}}, by an address that the retail title knows, or by the hostname. That is
 * done once for all routes, and by look-up, so the number of games costs nothing.
 */
@Component
public class GameRoutePredicate implements Predicate<ServerWebExchange> {
    private static final String ATTRIBUTE = "rejoin.target";
    private static final String GAME_PREFIX = "/g/";

    private final GameCatalogue catalogue;

    GameRoutePredicate(GameCatalogue catalogue) {
        this.catalogue = catalogue;
    }

    /** Whether the request has a game, or needs none. */
    @Override
    public boolean test(ServerWebExchange exchange) {
        return !targetOf(exchange).lacksGame();
    }

    /** Takes the place of the path and method predicates, which know neither prefixes nor the games' web folders. */
    @SuppressWarnings("ReferenceEquality") // They are constants, and every route is asked in turn.
    public Predicate<ServerWebExchange> asksFor(ApiOperation operation) {
        return exchange -> targetOf(exchange).operation() == operation;
    }

    public RequestTarget targetOf(ServerWebExchange exchange) {
        RequestTarget target = exchange.getAttribute(ATTRIBUTE);
        if (target == null) {
            target = resolve(exchange.getRequest());
            exchange.getAttributes().put(ATTRIBUTE, target);
        }
        return target;
    }

    private RequestTarget resolve(ServerHttpRequest request) {
        HostHeader host = HostHeader.parse(
                        requireNonNullElse(request.getHeaders().getFirst(HttpHeaders.HOST), ""))
                .orElseGet(() -> {
                    InetSocketAddress local = requireNonNull(request.getLocalAddress());
                    return new HostHeader("", Addresses.format(local.getAddress(), local.getPort()));
                });
        String path = request.getURI().getRawPath();
        String id = null;
        Optional<Game> game;
        WebFile file = null;
        if (path.startsWith(GAME_PREFIX)) {
            int slash = path.indexOf('/', GAME_PREFIX.length());
            id = path.substring(GAME_PREFIX.length(), slash < 0 ? path.length() : slash);
            game = catalogue.byId(id);
            path = path.substring(GAME_PREFIX.length() + id.length());
        } else {
            Optional<RetailUrls.Found> retail = RetailUrls.find(catalogue, host.hostname(), path, request);
            game = retail.map(RetailUrls.Found::game).or(() -> catalogue.byHostname(host.hostname()));
            path = retail.map(RetailUrls.Found::path).orElse(path);
            file = retail.map(RetailUrls.Found::file).orElse(null);
        }
        List<ApiOperation> fitting = file == null ? ApiOperations.fitting(path) : List.of(ApiOperations.WEB_FILE);
        return new RequestTarget(
                host,
                id,
                game.orElse(null),
                file == null ? path : ApiOperations.WEB_FILE.template(),
                file == null ? request.getURI().getRawQuery() : "path=" + file.path(),
                fitting,
                withMethod(fitting, request.getMethod()));
    }

    private static @Nullable ApiOperation withMethod(List<ApiOperation> fitting, HttpMethod method) {
        HttpMethod wanted = method.equals(HttpMethod.HEAD) ? HttpMethod.GET : method;
        for (ApiOperation operation : fitting) {
            if (operation.method().equals(wanted)) {
                return operation;
            }
        }
        return null;
    }
}
