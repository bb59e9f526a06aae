package dev.rejoin.gateway.proxy;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.gateway.route.RoutedRequest;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Answers popular open reads from memory. However many ask, a service gets one request a second for each. The stock cache would let concurrent misses through. */
@Component
class ReadCacheFilter implements GatewayFilter {
    private static final Duration FRESH_FOR = Duration.ofSeconds(1);
    private static final int MAX_BYTES = 32 << 20;

    private final UncachedReadLimiter uncachedReads;
    private final Clock clock;
    private final AsyncCache<Key, CachedAnswer> answers;

    /** The game directory's answers hold addresses that depend on how the gateway was reached. */
    private record Key(
            String game,
            String target,
            @Nullable String origin,
            @Nullable InetAddress reachedAt) {
        static Key of(RoutedRequest request) {
            return request.path().startsWith("/v1/game")
                    ? new Key(request.gameId(), request.target(), request.origin(), request.reachedAt())
                    : new Key(request.gameId(), request.target(), null, null);
        }
    }

    ReadCacheFilter(UncachedReadLimiter uncachedReads, Clock clock) {
        this.uncachedReads = uncachedReads;
        this.clock = clock;
        this.answers = Caffeine.newBuilder()
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .executor(Runnable::run)
                .maximumWeight(MAX_BYTES)
                .<Key, CachedAnswer>weigher((key, answer) -> key.target().length() + answer.weight())
                // Age counts from the question, as the answer may show the state of that moment.
                .expireAfter(Expiry.<Key, CachedAnswer>writing((key, answer) -> answer.isSuccess()
                        ? Duration.between(clock.instant(), answer.askedAt().plus(FRESH_FOR))
                        : Duration.ZERO))
                .buildAsync();
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        return Futures.whenDone(
                answers.get(Key.of(RoutedRequest.of(exchange)), (key, executor) -> fetch(exchange, chain)),
                answer -> answer.writeTo(exchange));
    }

    private CompletableFuture<CachedAnswer> fetch(ServerWebExchange exchange, GatewayFilterChain chain) {
        Instant askedAt = clock.instant();
        return uncachedReads
                .admit(RoutedRequest.of(exchange), () -> ServiceCallFilter.answerOf(exchange, chain))
                .thenApply(answer -> takeHeaders(answer, exchange))
                // A failed future would be logged by the cache, once for each request of an outage.
                .exceptionally(failure -> {
                    if (NestedExceptionUtils.getMostSpecificCause(failure) instanceof Refusal refusal) {
                        return Answer.of(refusal);
                    }
                    throw new CompletionException(failure);
                })
                .thenApply(answer -> new CachedAnswer(answer, askedAt));
    }

    /** The service's headers went to the one who happened to ask first, who is to get the same as all others. */
    private static Answer takeHeaders(Answer answer, ServerWebExchange exchange) {
        HttpHeaders given = exchange.getResponse().getHeaders();
        String type = requireNonNullElse(given.getFirst(HttpHeaders.CONTENT_TYPE), MediaType.APPLICATION_JSON_VALUE);
        String retryAfter = given.getFirst(HttpHeaders.RETRY_AFTER);
        ServerWebExchangeUtils.reset(exchange);
        return new Answer(
                answer.status(),
                retryAfter == null
                        ? Map.of(HttpHeaders.CONTENT_TYPE, type)
                        : Map.of(HttpHeaders.CONTENT_TYPE, type, HttpHeaders.RETRY_AFTER, retryAfter),
                answer.body());
    }
}
