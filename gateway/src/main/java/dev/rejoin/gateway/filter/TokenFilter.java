package dev.rejoin.gateway.filter;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.gateway.proxy.Futures;
import dev.rejoin.gateway.proxy.SessionLookup;
import dev.rejoin.gateway.route.RoutedRequest;
import dev.rejoin.platform.api.Ids;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Finds the session behind a request's bearer token. */
@Component
class TokenFilter implements GatewayFilter {
    private static final Pattern BEARER = Pattern.compile("(?i:Bearer) +(\\S+) *");

    private final SessionLookup sessions;

    TokenFilter(SessionLookup sessions) {
        this.sessions = sessions;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        Matcher bearer = BEARER.matcher(
                requireNonNullElse(exchange.getRequest().getHeaders().getFirst(HttpHeaders.AUTHORIZATION), ""));
        if (!bearer.matches()) {
            throw new Refusal(
                    Code.NO_SESSION,
                    "This route needs the header 'Authorization: Bearer <token>'. POST /v1/sessions gives a token.");
        }
        return Futures.whenDone(sessions.check(RoutedRequest.of(exchange), Ids.hashOf(bearer.group(1))), session -> {
            exchange.getAttributes().put(SessionLookup.ATTRIBUTE, session);
            return chain.filter(exchange);
        });
    }
}
