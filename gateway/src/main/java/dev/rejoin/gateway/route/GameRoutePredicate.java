package dev.rejoin.gateway.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.StorageKeys;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.WebFile;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.gateway.connection.ClientConnection;
import dev.rejoin.gateway.connection.HostHeader;
import dev.rejoin.gateway.connection.TrustedProxies;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;

/**
 * Finds a request's game: by {@code /g/{game}}, by an address that the retail title knows, or by the hostname. That is
 * done once for all routes, and by look-up, so the number of games costs nothing. It also takes the place of the stock
 * path predicate, as the path may start with the game or with its web folder.
 */
@Component
public class GameRoutePredicate {
    private static final String REFUSAL = "rejoin.refusal";
    private static final String GAME_PREFIX = "/g/";

    private final GameCatalogue catalogue;
    private final RefusedRequests refused;
    private final TrustedProxies proxies;

    GameRoutePredicate(GameCatalogue catalogue, RefusedRequests refused, TrustedProxies proxies) {
        this.catalogue = catalogue;
        this.refused = refused;
        this.proxies = proxies;
    }

    /** Holds for a request that asks for the operation, and has a game unless it needs none. */
    @SuppressWarnings("ReferenceEquality") // They are constants, and every route is asked in turn.
    public Predicate<ServerWebExchange> of(ApiOperation operation) {
        return exchange -> {
            RoutedRequest request = routed(exchange);
            return request != null && request.operation() == operation;
        };
    }

    /** Why it held for no operation. */
    public static Refusal refusalOf(ServerWebExchange exchange) {
        return exchange.getRequiredAttribute(REFUSAL);
    }

    /** Null if it holds for no operation. */
    public @Nullable RoutedRequest routed(ServerWebExchange exchange) {
        RoutedRequest request = exchange.getAttribute(RoutedRequest.ATTRIBUTE);
        if (request != null || exchange.getAttribute(REFUSAL) != null) {
            return request;
        }
        try {
            request = resolve(exchange.getRequest(), ClientConnection.of(exchange));
            exchange.getAttributes().put(RoutedRequest.ATTRIBUTE, request);
        } catch (Refusal refusal) {
            exchange.getAttributes().put(REFUSAL, refusal);
        }
        return request;
    }

    private RoutedRequest resolve(ServerHttpRequest request, @Nullable ClientConnection connection) {
        if (connection == null) {
            throw Refusal.notFound("This is not the public port.");
        }
        InetSocketAddress local = requireNonNull(request.getLocalAddress());
        HostHeader host = HostHeader.parse(
                        requireNonNullElse(request.getHeaders().getFirst(HttpHeaders.HOST), ""))
                .orElseGet(() -> new HostHeader("", IpAddresses.format(local)));
        String hostname = host.hostname();
        String path = request.getURI().getRawPath();
        Optional<Game> game;
        WebFile file = null;
        if (path.startsWith(GAME_PREFIX)) {
            int slash = path.indexOf('/', GAME_PREFIX.length());
            String id = path.substring(GAME_PREFIX.length(), slash < 0 ? path.length() : slash);
            game = Optional.of(catalogue
                    .byId(id)
                    .orElseThrow(() -> unknownGame("There is no game " + InputChecks.quote(id) + ".")));
            path = path.substring(GAME_PREFIX.length() + id.length());
        } else {
            Optional<RetailUrls.Found> retail = RetailUrls.find(catalogue, hostname, path, request);
            game = retail.map(RetailUrls.Found::game).or(() -> catalogue.byHostname(hostname));
            path = retail.map(RetailUrls.Found::path).orElse(path);
            file = retail.map(RetailUrls.Found::file).orElse(null);
        }
        List<ApiOperation> fitting = file == null ? ApiOperations.fitting(path) : List.of(ApiOperations.WEB_FILE);
        boolean lacksGame =
                game.isEmpty() && fitting.stream().noneMatch(each -> each.access() == ApiOperation.Access.ANYWHERE);
        if ((lacksGame || fitting.isEmpty()) && RetailUrls.isRetailHost(catalogue, hostname)) {
            // Without the query, which may identify a player.
            refused.add(
                    "http",
                    hostname,
                    "not-found",
                    request.getMethod() + " " + request.getURI().getRawPath());
        }
        if (lacksGame) {
            throw unknownGame("No game has the hostname " + InputChecks.quote(hostname)
                    + ". Use a game's hostname, or put /g/{game} before the path.");
        }
        return new RoutedRequest(
                withMethod(fitting, request.getMethod(), path),
                game.orElse(null),
                file == null ? path : ApiOperations.WEB_FILE.template(),
                file == null ? request.getURI().getRawQuery() : "path=" + file.path(),
                connection.body(),
                proxies.playerAddress(connection.peer(), request.getHeaders()),
                proxies.scheme(connection.peer(), request) + "://" + host.withPort(),
                local.getAddress(),
                connection.requestId());
    }

    private static ApiOperation withMethod(List<ApiOperation> fitting, HttpMethod method, String path) {
        for (ApiOperation operation : fitting) {
            if (operation.method().equals(method.equals(HttpMethod.HEAD) ? HttpMethod.GET : method)) {
                return operation;
            }
        }
        if (fitting.isEmpty() && path.startsWith("/v1/storage/")) {
            // A 404 would tell a game that the player has no save.
            throw Refusal.invalid("The path must be /v1/storage/{profile}/{key}. " + StorageKeys.RULE);
        }
        if (fitting.isEmpty()) {
            throw Refusal.notFound(
                    "There is no route " + InputChecks.quote(path) + ". GET /v1/openapi.yaml describes the routes.");
        }
        String allowed =
                fitting.stream().map(each -> each.method().name()).distinct().collect(Collectors.joining(", "));
        throw new Refusal(ErrorCode.METHOD_NOT_ALLOWED, "This route takes " + allowed + ".")
                .withHeader("Allow", allowed);
    }

    private static Refusal unknownGame(String cause) {
        return new Refusal(ErrorCode.UNKNOWN_GAME, cause + " GET /v1/games lists the games.");
    }
}
