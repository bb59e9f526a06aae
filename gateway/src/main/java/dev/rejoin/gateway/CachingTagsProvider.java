package dev.rejoin.gateway;

import io.micrometer.core.instrument.Tags;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.cloud.gateway.support.tagsprovider.GatewayHttpTagsProvider;
import org.springframework.cloud.gateway.support.tagsprovider.GatewayRouteTagsProvider;
import org.springframework.cloud.gateway.support.tagsprovider.GatewayTagsProvider;
import org.springframework.http.HttpStatusCode;
import org.springframework.web.server.ServerWebExchange;

/** Spring Cloud Gateway's own tags, sorted and merged once for each meter rather than for each request. */
final class CachingTagsProvider implements GatewayTagsProvider {
    private final GatewayTagsProvider stock = new GatewayHttpTagsProvider().and(new GatewayRouteTagsProvider());
    private final Map<Key, Tags> known = new ConcurrentHashMap<>();

    private record Key(
            String route, String method, @Nullable HttpStatusCode status) {}

    @Override
    public Tags apply(ServerWebExchange exchange) {
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        // A client could make up any number of methods.
        String method = route.getId().equals(RouteConfiguration.NO_ROUTE)
                ? "ANY"
                : exchange.getRequest().getMethod().name();
        return known.computeIfAbsent(
                new Key(route.getId(), method, exchange.getResponse().getStatusCode()),
                key -> stock.apply(exchange).and("httpMethod", method));
    }
}
