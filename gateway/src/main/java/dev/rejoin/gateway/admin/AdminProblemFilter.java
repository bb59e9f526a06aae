package dev.rejoin.gateway.admin;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.platform.admin.AdminJson;
import dev.rejoin.platform.admin.AdminProblems;
import io.netty.channel.ChannelException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.ErrorResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import org.springframework.web.util.DisconnectedClientHelper;
import reactor.core.publisher.Mono;

/** Turns whatever fails on the admin port into a problem document. */
record AdminProblemFilter(AdminProblems problems) implements WebFilter {
    private static final Logger log = LoggerFactory.getLogger(AdminProblemFilter.class);

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpResponse response = exchange.getResponse();
        return chain.filter(exchange).onErrorResume(failure -> {
            if (response.isCommitted()) {
                return Mono.empty();
            }
            Refusal refusal = refusalFor(failure, exchange.getRequest());
            response.setRawStatusCode(refusal.code().status());
            refusal.headers().forEach(response.getHeaders()::set);
            return response.writeWith(Mono.just(response.bufferFactory().wrap(Json.bytes(refusal.problem()))));
        });
    }

    private Refusal refusalFor(Throwable failure, ServerHttpRequest request) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (cause instanceof DataBufferLimitException) {
            return AdminJson.tooLarge();
        }
        if (cause instanceof ChannelException || DisconnectedClientHelper.isClientDisconnectedException(failure)) {
            return Refusal.unavailable("A connection broke, or the request was sent too slowly.");
        }
        if (failure instanceof ErrorResponse error && error.getStatusCode().is4xxClientError()) {
            return problems.of(error, request.getPath().pathWithinApplication().value(), request.getHeaders());
        }
        log.error("The admin request {} {} failed", request.getMethod(), request.getPath(), failure);
        return Refusal.internal();
    }
}
