package dev.rejoin.gateway.front;

import dev.rejoin.gateway.event.EventsHandler;
import dev.rejoin.gateway.proxy.Forwarder;
import dev.rejoin.gateway.proxy.ReadCache;
import dev.rejoin.gateway.proxy.TokenCheck;
import dev.rejoin.gateway.route.Replies;
import dev.rejoin.gateway.route.Route;
import dev.rejoin.gateway.route.Routes;
import dev.rejoin.gateway.route.Visit;
import dev.rejoin.gateway.route.Visits;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.hop.Hop;
import dev.rejoin.platform.hop.RequestLog;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.sanction.Sanctions;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Every request starts here: its route and game are found, its token and rate checked, and a refusal written. */
@Component
class FrontFilter implements WebFilter {
    private static final Logger log = LoggerFactory.getLogger(FrontFilter.class);

    private final Visits visits;
    private final RateLimiter limiter;
    private final TokenCheck tokens;
    private final EventsHandler events;
    private final ReadCache cache;
    private final Forwarder forwarder;
    private final RequestMeters meters;
    private final ApiDocument document;
    private final WebPage page;
    private final Sanctions sanctions;

    FrontFilter(
            Visits visits,
            RateLimiter limiter,
            TokenCheck tokens,
            EventsHandler events,
            ReadCache cache,
            Forwarder forwarder,
            RequestMeters meters,
            ApiDocument document,
            WebPage page,
            Sanctions sanctions) {
        this.sanctions = sanctions;
        this.visits = visits;
        this.limiter = limiter;
        this.tokens = tokens;
        this.events = events;
        this.cache = cache;
        this.forwarder = forwarder;
        this.meters = meters;
        this.document = document;
        this.page = page;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpResponse response = exchange.getResponse();
        String requestId =
                HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        response.getHeaders().set(Hop.REQUEST_ID, requestId);
        response.getHeaders().set("X-Content-Type-Options", "nosniff");
        Visit visit;
        try {
            RequestMender.refuseIfBroken(exchange.getRequest());
            Mono<Void> file = page.answer(exchange);
            if (file != null) {
                return file;
            }
            visit = visits.of(exchange.getRequest(), requestId);
        } catch (RuntimeException e) {
            return refuse(response, null, requestId, e);
        }
        long startedAt = System.nanoTime();
        return Mono.defer(() -> admit(exchange, chain, visit))
                .onErrorResume(failure -> refuse(response, visit, requestId, failure))
                .doOnSuccess(done -> meters.answered(visit, response.getStatusCode(), System.nanoTime() - startedAt));
    }

    private Mono<Void> admit(ServerWebExchange exchange, WebFilterChain chain, Visit visit) {
        Route route = visit.route();
        if (route.access() != Route.Access.ANYWHERE) {
            sanctions.requireWelcome(visit.requireGame(), visit.address());
        }
        if (route.access() == Route.Access.SESSION) {
            return tokens.of(visit, exchange.getRequest().getHeaders()).flatMap(session -> {
                limiter.take(Rate.REQUESTS_PER_SESSION, session.id(), visit.address());
                return route.equals(Routes.EVENTS)
                        ? events.answer(exchange, visit, session)
                        : forwarder.forward(exchange, chain, visit, session);
            });
        }
        limiter.take(Rate.OPEN_REQUESTS_PER_ADDRESS, visit.address());
        if (route.equals(Routes.OPENAPI)) {
            return document.writeTo(exchange.getResponse());
        }
        return route.kind() == Route.Kind.CACHED
                ? cache.answer(exchange, visit)
                : forwarder.forward(exchange, chain, visit, null);
    }

    private Mono<Void> refuse(ServerHttpResponse response, @Nullable Visit visit, String requestId, Throwable failure) {
        if (response.isCommitted()) {
            // Part of an answer is out, so only closing the connection can say that it is incomplete.
            return Mono.error(new reactor.netty.channel.AbortedException(failure));
        }
        Refusal refusal;
        if (failure instanceof Refusal known) {
            refusal = known;
        } else {
            try (MDC.MDCCloseable ignored = MDC.putCloseable(RequestLog.REQUEST_ID, requestId)) {
                log.error("A request failed", failure);
            }
            refusal = Refusal.internal();
        }
        meters.refused(visit, refusal.code());
        return Replies.refuse(response, refusal);
    }
}
