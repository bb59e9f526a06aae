package dev.rejoin.gateway;

import dev.rejoin.gateway.event.EventsFilter;
import dev.rejoin.gateway.filter.AccessFilters;
import dev.rejoin.gateway.filter.RefusalFilter;
import dev.rejoin.gateway.proxy.ProxyFilters;
import dev.rejoin.gateway.route.ApiOperation;
import dev.rejoin.gateway.route.ApiOperations;
import dev.rejoin.gateway.route.GameRoutePredicate;
import dev.rejoin.gateway.route.NoRouteFilter;
import dev.rejoin.gateway.web.ApiDocumentFilter;
import dev.rejoin.gateway.web.WebPageFilter;
import dev.rejoin.platform.live.App;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayMetricsFilter;
import org.springframework.cloud.gateway.filter.OrderedGatewayFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.cloud.gateway.support.tagsprovider.GatewayHttpTagsProvider;
import org.springframework.cloud.gateway.support.tagsprovider.GatewayRouteTagsProvider;
import org.springframework.cloud.gateway.support.tagsprovider.GatewayTagsProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;

/** One route for each operation of the API, one for the web page, and one that refuses the rest. */
@Configuration(proxyBeanMethods = false)
class RouteConfiguration {
    /** Of a route whose last filter answers. */
    private static final String ANSWERED_HERE = "no://op";

    @Bean
    RouteLocator apiRoutes(
            RouteLocatorBuilder builder,
            GameRoutePredicate game,
            AccessFilters access,
            ProxyFilters proxy,
            EventsFilter events,
            ApiDocumentFilter document) {
        RouteLocatorBuilder.Builder routes = builder.routes();
        Stream.concat(ApiOperations.ALL.stream(), Stream.of(ApiOperations.WEB_FILE))
                .forEach(operation -> {
                    boolean own = operation.owner() == App.GATEWAY;
                    List<GatewayFilter> filters = new ArrayList<>(access.of(operation));
                    filters.addAll(
                            own
                                    ? List.of(operation.equals(ApiOperations.EVENTS) ? events : document)
                                    : proxy.of(operation));
                    // Routes are tried in turn, and only for the cheapest answers does that matter.
                    routes.route(
                            operation.id(),
                            route -> route.order(own || operation.kind() == ApiOperation.Kind.CACHED ? 1 : 2)
                                    .predicate(game.asksFor(operation).and(game))
                                    .filters(spec -> spec.filters(inOrder(filters)))
                                    .uri(
                                            own
                                                    ? ANSWERED_HERE
                                                    : "lb://"
                                                            + operation.owner().id()));
                });
        return routes.build();
    }

    @Bean
    RouteLocator otherRoutes(RouteLocatorBuilder builder, WebPageFilter page, NoRouteFilter noRoute) {
        return builder.routes()
                .route(
                        "web-page",
                        route -> route.order(0)
                                .predicate(page::serves)
                                .filters(spec -> spec.filters(inOrder(List.of(page))))
                                .uri(ANSWERED_HERE))
                .route(
                        NoRouteFilter.ROUTE_ID,
                        route -> route.order(Ordered.LOWEST_PRECEDENCE)
                                .alwaysTrue()
                                .filters(spec -> spec.filters(inOrder(List.of(noRoute))))
                                .uri(ANSWERED_HERE))
                .build();
    }

    /** The stock meters and tags, except that a client could make up any number of methods. */
    @Bean
    GatewayMetricsFilter gatewayMetricsFilter(MeterRegistry meters) {
        GatewayTagsProvider stock = new GatewayHttpTagsProvider().and(new GatewayRouteTagsProvider());
        GatewayTagsProvider bounded = exchange -> {
            Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
            Tags tags = stock.apply(exchange);
            return route.getId().equals(NoRouteFilter.ROUTE_ID) ? tags.and("httpMethod", "ANY") : tags;
        };
        return new GatewayMetricsFilter(meters, List.of(bounded), "spring.cloud.gateway");
    }

    private static List<GatewayFilter> inOrder(List<GatewayFilter> filters) {
        return IntStream.range(0, filters.size())
                .mapToObj(i -> filters.get(i) instanceof Ordered
                        ? filters.get(i)
                        : new OrderedGatewayFilter(filters.get(i), RefusalFilter.ORDER + 1 + i))
                .toList();
    }
}
