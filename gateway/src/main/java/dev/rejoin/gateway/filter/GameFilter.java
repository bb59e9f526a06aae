package dev.rejoin.gateway.filter;

import static java.util.Objects.requireNonNull;

import dev.rejoin.gateway.connection.ClientConnection;
import dev.rejoin.gateway.connection.TrustedProxies;
import dev.rejoin.gateway.route.GameRoutePredicate;
import dev.rejoin.gateway.route.RequestTarget;
import dev.rejoin.gateway.route.RoutedRequest;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Notes the game, the operation and the player's address for the filters that follow. */
@Component
class GameFilter implements GatewayFilter {
    private final GameRoutePredicate games;
    private final TrustedProxies proxies;

    GameFilter(GameRoutePredicate games, TrustedProxies proxies) {
        this.games = games;
        this.proxies = proxies;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        ClientConnection connection = RefusalFilter.connectionOf(exchange);
        RequestTarget target = games.targetOf(exchange);
        ServerHttpRequest request = exchange.getRequest();
        boolean secure = "https".equals(request.getURI().getScheme())
                || (proxies.contains(connection.peer())
                        && "https".equalsIgnoreCase(request.getHeaders().getFirst("X-Forwarded-Proto")));
        RoutedRequest routed = new RoutedRequest(
                requireNonNull(target.operation()),
                target.game(),
                target.path(),
                target.query(),
                connection.body(),
                proxies.playerAddress(connection.peer(), request.getHeaders()),
                (secure ? "https://" : "http://") + target.host().withPort(),
                requireNonNull(request.getLocalAddress()).getAddress(),
                connection.requestId());
        exchange.getAttributes().put(RoutedRequest.ATTRIBUTE, routed);
        return chain.filter(exchange);
    }
}
