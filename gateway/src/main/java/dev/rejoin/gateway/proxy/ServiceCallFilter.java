package dev.rejoin.gateway.proxy;

import static java.util.Objects.requireNonNull;

import dev.rejoin.gateway.route.RoutedRequest;
import io.netty.buffer.ByteBufUtil;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.ReactiveLoadBalancerClientFilter;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;

/**
 * Wraps one attempt at the replica that the load balancer chose. It reads the answer whole, so that a slow client holds
 * no thread of a service, an old one gets a length, and an answer that breaks off can be asked for again.
 */
public final class ServiceCallFilter implements GatewayFilter, Ordered {
    private static final String ANSWER = "rejoin.answer";

    /** Runs the rest of the chain to its end, even if the client hangs up: the service does its work regardless. */
    static CompletableFuture<Answer> answerOf(ServerWebExchange exchange, GatewayFilterChain chain) {
        return chain.filter(exchange).toFuture().thenApply(done -> exchange.getRequiredAttribute(ANSWER));
    }

    /** For a filter that ends the chain before the service is called. */
    public static Mono<Void> answerInPlaceOfService(ServerWebExchange exchange, Answer answer) {
        answer.headers().forEach(exchange.getResponse().getHeaders()::set);
        exchange.getAttributes().put(ANSWER, new Answer(answer.status(), Map.of(), answer.body()));
        return Mono.empty();
    }

    @Override
    public int getOrder() {
        return ReactiveLoadBalancerClientFilter.LOAD_BALANCER_CLIENT_FILTER_ORDER + 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        String query = RoutedRequest.of(exchange).query();
        if (query != null) {
            // Only now, as the filters that rebuild the URL would encode 'filter=a=1%20b' a second time.
            exchange.getAttributes()
                    .compute(
                            ServerWebExchangeUtils.GATEWAY_REQUEST_URL_ATTR,
                            (name, url) -> URI.create(url + "?" + query));
        }
        return chain.filter(exchange)
                .then(Mono.defer(() -> readAnswer(exchange)))
                .onErrorMap(failure -> {
                    ServerWebExchangeUtils.reset(exchange);
                    return exchange.<ReplicaAttempts>getRequiredAttribute(ReplicaAttempts.ATTRIBUTE)
                            .failed(failure);
                })
                // This operator keeps the context, for which the HTTP client would ask every filter again and again.
                .contextWrite(Function.identity());
    }

    /** Without the connection among the attributes, Spring Cloud Gateway leaves the writing to us. */
    private static Mono<Void> readAnswer(ServerWebExchange exchange) {
        Connection service = (Connection)
                requireNonNull(exchange.getAttributes().remove(ServerWebExchangeUtils.CLIENT_RESPONSE_CONN_ATTR));
        int status = requireNonNull(exchange.getResponse().getStatusCode()).value();
        return service.inbound()
                .receive()
                .collect(ByteArrayOutputStream::new, (body, part) -> body.writeBytes(ByteBufUtil.getBytes(part)))
                .doOnNext(
                        body -> exchange.getAttributes().put(ANSWER, new Answer(status, Map.of(), body.toByteArray())))
                .then();
    }
}
