package dev.rejoin.gateway;

import dev.rejoin.gateway.filter.WebPageFilter;
import dev.rejoin.gateway.route.ApiOperation;
import dev.rejoin.gateway.route.GameRoutePredicate;
import dev.rejoin.gateway.route.RoutedRequest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.cloud.gateway.config.GlobalCorsProperties;
import org.springframework.cloud.gateway.handler.FilteringWebHandler;
import org.springframework.cloud.gateway.handler.RoutePredicateHandlerMapping;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Remembers which route an operation has. Trying sixty predicates in turn costs more than a cached answer does. */
@Component
class OperationHandlerMapping extends RoutePredicateHandlerMapping {
    private final GameRoutePredicate game;
    private final WebPageFilter page;
    private final Map<ApiOperation, Mono<Route>> routes = new ConcurrentHashMap<>();

    OperationHandlerMapping(
            FilteringWebHandler handler,
            RouteLocator locator,
            GlobalCorsProperties cors,
            Environment environment,
            GameRoutePredicate game,
            WebPageFilter page) {
        super(handler, locator, cors, environment);
        this.game = game;
        this.page = page;
    }

    @Override
    protected Mono<Route> lookupRoute(ServerWebExchange exchange) {
        RoutedRequest request = page.serves(exchange) ? null : game.routed(exchange);
        if (request == null) {
            return super.lookupRoute(exchange);
        }
        Mono<Route> known = routes.get(request.operation());
        return known != null
                ? known
                : super.lookupRoute(exchange).doOnNext(route -> routes.put(request.operation(), Mono.just(route)));
    }
}
