package dev.rejoin.gateway.overload;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.ServiceAddresses;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.gateway.connection.ClientConnection;
import dev.rejoin.gateway.connection.RefusalCounter;
import dev.rejoin.gateway.proxy.Answer;
import dev.rejoin.gateway.proxy.ServiceCallFilter;
import dev.rejoin.gateway.proxy.SessionLookup;
import dev.rejoin.gateway.route.ApiOperation;
import dev.rejoin.gateway.route.RoutedRequest;
import dev.rejoin.platform.limit.Limits;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * Passes each call through its service's {@link AdmissionQueue}. The filter comes after the token check, so a refused
 * request keeps its session alive; after the cache, whose hits it never sees; and before the retries, which never see
 * its refusals.
 */
@Component
public class OverloadFilters {
    private static final Duration RETRY_AFTER = Duration.ofSeconds(2);
    private static final Duration NEWCOMERS_RETRY_AFTER = Duration.ofSeconds(5);

    private final Map<App, AdmissionQueue> queues = new EnumMap<>(App.class);
    private final ProcessorLoad processor;
    private final Limits limits;
    private final RefusalCounter refusals;
    private final MeterRegistry meters;

    /** Made once, as an overload needs it thousands of times a second. */
    private record Shedding(Refusal refusal, Answer answer, Counter counter) {}

    OverloadFilters(
            ServiceAddresses services,
            ProcessorLoad processor,
            Limits limits,
            RefusalCounter refusals,
            MeterRegistry meters,
            Clock clock) {
        this.processor = processor;
        this.limits = limits;
        this.refusals = refusals;
        this.meters = meters;
        for (App service : EnumSet.complementOf(EnumSet.of(App.GATEWAY))) {
            AdmissionQueue queue = new AdmissionQueue(services.of(service).all().size(), processor::isFull, clock);
            queues.put(service, queue);
            meters.gauge("rejoin.gateway.waiting", Tags.of("service", service.id()), queue, AdmissionQueue::waiting);
            // From zero, so that the first refusals are an increase.
            EnumSet.allOf(Priority.class).forEach(priority -> shedding(service, priority, meters));
        }
    }

    public GatewayFilter of(ApiOperation operation) {
        Priority priority = Priority.of(operation);
        AdmissionQueue queue = queueOf(operation.owner());
        Shedding shedding = shedding(operation.owner(), priority, meters);
        return (exchange, chain) -> Mono.defer(() -> admit(queue, priority, shedding, exchange, chain));
    }

    /** Nothing cancels this, as a call runs to its end even if its client hangs up. */
    private Mono<Void> admit(
            AdmissionQueue queue,
            Priority priority,
            Shedding shedding,
            ServerWebExchange exchange,
            GatewayFilterChain chain) {
        RoutedRequest request = RoutedRequest.of(exchange);
        if (priority == Priority.NEWCOMER && refusesNewcomers(request.gameId())) {
            return refuse(exchange, shedding);
        }
        CompletableFuture<Boolean> admitted = new CompletableFuture<>();
        AdmissionQueue.Call call = new AdmissionQueue.Call(
                request.gameId(),
                senderOf(exchange),
                priority,
                () -> admitted.complete(true),
                () -> admitted.complete(false));
        queue.submit(call);
        // One that has waited goes on in its own event loop, and outside the queue's lock.
        Mono<Boolean> verdict = admitted.isDone()
                ? Mono.just(admitted.join())
                : Mono.fromFuture(admitted.thenApplyAsync(
                        same -> same, ClientConnection.required(exchange).loop()));
        return verdict.flatMap(started -> started
                ? Mono.defer(() -> chain.filter(exchange)).doFinally(end -> queue.finished(call))
                : refuse(exchange, shedding));
    }

    /** Another service's trouble is a reason only if a password hash would take CPU time from it. */
    private boolean refusesNewcomers(String game) {
        return queueOf(App.PROFILE).isStrained(game)
                || (queues.values().stream().anyMatch(queue -> queue.isStrained(game)) && processor.isFull());
    }

    /** An exempt address may stand for any number of players. */
    private String senderOf(ServerWebExchange exchange) {
        RoutedRequest request = RoutedRequest.of(exchange);
        LiveSession session = exchange.getAttribute(SessionLookup.ATTRIBUTE);
        return session != null && limits.isExempt(request.address()) ? session.id() : request.rateKey();
    }

    private AdmissionQueue queueOf(App service) {
        return requireNonNull(queues.get(service));
    }

    private static Shedding shedding(App service, Priority priority, MeterRegistry meters) {
        Refusal refusal = priority == Priority.NEWCOMER
                ? new Refusal(
                        ErrorCode.UNAVAILABLE,
                        "Rejoin is overloaded, and takes no new logins for the moment.",
                        NEWCOMERS_RETRY_AFTER)
                : new Refusal(
                        ErrorCode.UNAVAILABLE,
                        service.id() + "-service is overloaded. The request was not carried out.",
                        RETRY_AFTER);
        String tag = priority.name().toLowerCase(Locale.ROOT);
        return new Shedding(
                refusal,
                Answer.of(refusal),
                meters.counter("rejoin.gateway.shed", "service", service.id(), "priority", tag));
    }

    /** As an answer. An error signal costs a stack trace, and sends compiled code that never met one back to the interpreter. */
    private Mono<Void> refuse(ServerWebExchange exchange, Shedding shedding) {
        RoutedRequest request = RoutedRequest.of(exchange);
        shedding.counter().increment();
        refusals.count(request.gameId(), shedding.refusal());
        return ServiceCallFilter.answerInPlaceOfService(
                exchange,
                request.operation().isForMvdsv() ? Answer.of(shedding.refusal(), request.path()) : shedding.answer());
    }
}
