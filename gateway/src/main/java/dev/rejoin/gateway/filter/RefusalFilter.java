package dev.rejoin.gateway.filter;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.internal.RequestLog;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.gateway.connection.ClientConnection;
import dev.rejoin.gateway.connection.RefusalCounter;
import dev.rejoin.gateway.proxy.Answer;
import dev.rejoin.gateway.route.RoutedRequest;
import dev.rejoin.platform.limit.RateLimiter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.core.Ordered;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Writes what a later filter throws as a problem document. Only Spring Cloud Gateway's meters come before it. */
@Component
public class RefusalFilter implements GlobalFilter, Ordered {
    public static final int ORDER = 1;

    private static final Logger log = LoggerFactory.getLogger(RefusalFilter.class);

    private final RefusalCounter refusals;
    private final RateLimiter limiter;

    RefusalFilter(RefusalCounter refusals, RateLimiter limiter) {
        this.refusals = refusals;
        this.limiter = limiter;
    }

    @Override
    public int getOrder() {
        return ORDER;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        ClientConnection connection = ClientConnection.of(exchange);
        if (connection == null) {
            // A management server inherits the routes if its port is chosen at random.
            return Mono.error(new ResponseStatusException(HttpStatus.NOT_FOUND));
        }
        exchange.getAttributes().put(ClientConnection.ATTRIBUTE, connection);
        // Once an answer is under way, what fails is the client's connection.
        return chain.filter(exchange)
                .onErrorResume(failure ->
                        exchange.getResponse().isCommitted() ? Mono.empty() : refuse(exchange, connection, failure));
    }

    private Mono<Void> refuse(ServerWebExchange exchange, ClientConnection connection, Throwable failure) {
        Refusal refusal;
        if (failure instanceof Refusal known) {
            refusal = known;
        } else {
            try (MDC.MDCCloseable ignored = MDC.putCloseable(RequestLog.REQUEST_ID, connection.requestId())) {
                log.error("A request failed", failure);
            }
            refusal = Refusal.internal();
        }
        RoutedRequest request = exchange.getAttribute(RoutedRequest.ATTRIBUTE);
        refusals.count(request == null ? "" : request.gameId(), refusal);
        if (refusal.code() == ErrorCode.RATE_LIMITED
                || !limiter.tryTake(Rate.OPEN_REQUESTS_PER_ADDRESS, connection.peer())) {
            connection.restAfterAnswer();
        }
        return Answer.of(refusal, exchange.getRequest().getURI().getRawPath()).writeTo(exchange.getResponse());
    }
}
