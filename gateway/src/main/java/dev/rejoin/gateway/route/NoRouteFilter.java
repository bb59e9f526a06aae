package dev.rejoin.gateway.route;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.net.RefusedRequests;
import java.util.stream.Collectors;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Tells a request that no other route took what is wrong with it. */
@Component
public class NoRouteFilter implements GatewayFilter {
    public static final String ROUTE_ID = "none";

    private final GameRoutePredicate games;
    private final GameCatalogue catalogue;
    private final RefusedRequests refused;

    NoRouteFilter(GameRoutePredicate games, GameCatalogue catalogue, RefusedRequests refused) {
        this.games = games;
        this.catalogue = catalogue;
        this.refused = refused;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        return Mono.error(refusalOf(games.targetOf(exchange), exchange.getRequest()));
    }

    private Refusal refusalOf(RequestTarget target, ServerHttpRequest request) {
        if (target.game() == null && target.gameId() != null) {
            return unknownGame("There is no game " + Input.quote(target.gameId()) + ".");
        }
        String hostname = target.host().hostname();
        if ((target.lacksGame() || target.fitting().isEmpty()) && RetailUrls.isOld(catalogue, hostname)) {
            // Without the query, which may identify a player.
            refused.add(
                    "http",
                    hostname,
                    "not-found",
                    request.getMethod() + " " + request.getURI().getRawPath());
        }
        if (target.lacksGame()) {
            return unknownGame("No game has the hostname " + Input.quote(hostname)
                    + ". Use a game's hostname, or put /g/{game} before the path.");
        }
        if (target.fitting().isEmpty()) {
            return Refusal.notFound(
                    "There is no route " + Input.quote(target.path()) + ". GET /v1/openapi.yaml describes the routes.");
        }
        String allowed = target.fitting().stream()
                .map(operation -> operation.method().name())
                .distinct()
                .collect(Collectors.joining(", "));
        return new Refusal(Code.METHOD_NOT_ALLOWED, "This route takes " + allowed + ".").withHeader("Allow", allowed);
    }

    private static Refusal unknownGame(String cause) {
        return new Refusal(Code.UNKNOWN_GAME, cause + " GET /v1/games lists the games.");
    }
}
