package dev.rejoin.gateway.filter;

import dev.rejoin.gateway.proxy.SessionLookup;
import dev.rejoin.gateway.route.ApiOperation;
import dev.rejoin.gateway.route.ApiOperations;
import dev.rejoin.gateway.route.RoutedRequest;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.LiveSession;
import dev.rejoin.platform.sanction.Sanctions;
import java.util.List;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Picks the checks that a request must pass, in their order: game, ban, token, rate. */
@Component
public class AccessFilters {
    private final GameFilter game;
    private final RequestMetricsFilter metrics;
    private final TokenFilter token;
    private final Sanctions sanctions;
    private final RateLimiter limiter;

    AccessFilters(
            GameFilter game,
            RequestMetricsFilter metrics,
            TokenFilter token,
            Sanctions sanctions,
            RateLimiter limiter) {
        this.game = game;
        this.metrics = metrics;
        this.token = token;
        this.sanctions = sanctions;
        this.limiter = limiter;
    }

    public List<GatewayFilter> of(ApiOperation operation) {
        GatewayFilter addressRate = rateOfAddress(Rate.OPEN_REQUESTS_PER_ADDRESS);
        if (operation.equals(ApiOperations.LOGIN)) {
            // profile-service counts them too, but a flood should not get that far.
            return List.of(game, metrics, this::refuseBanned, addressRate, rateOfAddress(Rate.LOGINS_PER_ADDRESS));
        }
        return switch (operation.access()) {
            case ANYWHERE -> List.of(game, metrics, addressRate);
            case OPEN -> List.of(game, metrics, this::refuseBanned, addressRate);
            case SESSION -> List.of(game, metrics, this::refuseBanned, token, this::rateOfSession);
        };
    }

    private Mono<Void> refuseBanned(ServerWebExchange exchange, GatewayFilterChain chain) {
        RoutedRequest request = RoutedRequest.of(exchange);
        sanctions.requireWelcome(request.requireGame(), request.address());
        return chain.filter(exchange);
    }

    private GatewayFilter rateOfAddress(Rate rate) {
        return (exchange, chain) -> {
            limiter.take(rate, RoutedRequest.of(exchange).address());
            return chain.filter(exchange);
        };
    }

    private Mono<Void> rateOfSession(ServerWebExchange exchange, GatewayFilterChain chain) {
        LiveSession session = exchange.getRequiredAttribute(SessionLookup.ATTRIBUTE);
        limiter.take(
                Rate.REQUESTS_PER_SESSION,
                session.id(),
                RoutedRequest.of(exchange).address());
        return chain.filter(exchange);
    }
}
