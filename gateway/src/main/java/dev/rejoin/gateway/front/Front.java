package dev.rejoin.gateway.front;

import dev.rejoin.gateway.event.EventsHandler;
import dev.rejoin.gateway.http.Exchange;
import dev.rejoin.gateway.http.HttpPort;
import dev.rejoin.gateway.http.Reply;
import dev.rejoin.gateway.proxy.Forwarder;
import dev.rejoin.gateway.proxy.ReadCache;
import dev.rejoin.gateway.proxy.TokenCheck;
import dev.rejoin.gateway.route.Route;
import dev.rejoin.gateway.route.Routes;
import dev.rejoin.gateway.route.Visit;
import dev.rejoin.gateway.route.Visits;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.hop.RequestLog;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.sanction.Sanctions;
import java.net.InetAddress;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.stereotype.Component;

/** Every request starts here: its route and game are found, its token and rate checked, and a refusal written. */
@Component
class Front implements HttpPort.Handler {
    private static final Logger log = LoggerFactory.getLogger(Front.class);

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

    Front(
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
        this.visits = visits;
        this.limiter = limiter;
        this.tokens = tokens;
        this.events = events;
        this.cache = cache;
        this.forwarder = forwarder;
        this.meters = meters;
        this.document = document;
        this.page = page;
        this.sanctions = sanctions;
    }

    @Override
    public void handle(Exchange exchange) {
        Visit visit;
        try {
            Reply file = page.answer(exchange.request());
            if (file != null) {
                limiter.take(Rate.OPEN_REQUESTS_PER_ADDRESS, visits.playerAddress(exchange.request()));
                exchange.send(file);
                return;
            }
            visit = visits.of(exchange);
        } catch (RuntimeException e) {
            refuse(exchange, null, e);
            return;
        }
        long startedAt = System.nanoTime();
        exchange.onAnswer(status -> meters.answered(visit, status, System.nanoTime() - startedAt));
        Consumer<Throwable> failed = failure -> refuse(exchange, visit, failure);
        try {
            admit(exchange, visit, failed);
        } catch (RuntimeException e) {
            failed.accept(e);
        }
    }

    @Override
    public void refused(Refusal refusal) {
        meters.refused(null, refusal.code());
    }

    @Override
    public boolean isProxy(InetAddress peer) {
        return visits.isProxy(peer);
    }

    private void admit(Exchange exchange, Visit visit, Consumer<Throwable> failed) {
        Route route = visit.route();
        if (route.access() != Route.Access.ANYWHERE) {
            sanctions.requireWelcome(visit.requireGame(), visit.address());
        }
        if (route.access() == Route.Access.SESSION) {
            exchange.after(tokens.of(visit, exchange.request()), failed, session -> {
                limiter.take(Rate.REQUESTS_PER_SESSION, session.id(), visit.address());
                if (route.equals(Routes.EVENTS)) {
                    events.answer(exchange, visit, session, failed);
                } else {
                    exchange.after(forwarder.forward(exchange.request(), visit, session), failed, exchange::send);
                }
            });
            return;
        }
        limiter.take(Rate.OPEN_REQUESTS_PER_ADDRESS, visit.address());
        if (route.equals(Routes.LOGIN)) {
            // profile-service counts them too, but a flood should not get that far.
            limiter.take(Rate.LOGINS_PER_ADDRESS, visit.address());
        }
        if (route.equals(Routes.OPENAPI)) {
            exchange.send(document.reply());
        } else if (route.kind() == Route.Kind.CACHED) {
            exchange.after(cache.answer(visit), failed, answer -> exchange.send(answer.replyTo(exchange.request())));
        } else {
            exchange.after(forwarder.forward(exchange.request(), visit, null), failed, exchange::send);
        }
    }

    private void refuse(Exchange exchange, @Nullable Visit visit, Throwable failure) {
        Refusal refusal;
        if (failure instanceof Refusal known) {
            refusal = known;
        } else {
            try (MDC.MDCCloseable ignored = MDC.putCloseable(RequestLog.REQUEST_ID, exchange.requestId())) {
                log.error("A request failed", failure);
            }
            refusal = Refusal.internal();
        }
        meters.refused(visit, refusal.code());
        if (refusal.code() == Code.RATE_LIMITED
                || !limiter.tryTake(
                        Rate.OPEN_REQUESTS_PER_ADDRESS, exchange.request().peer())) {
            exchange.sendAndRest(Reply.of(refusal));
        } else {
            exchange.send(Reply.of(refusal));
        }
    }
}
