package dev.rejoin.gateway.proxy;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.rejoin.gateway.route.Visit;
import dev.rejoin.platform.error.Refusal;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Answers popular open reads from memory. However many ask, a service gets one request a second for each. */
@Component
public class ReadCache {
    private static final Duration FRESH_FOR = Duration.ofSeconds(1);
    private static final int MAX_BYTES = 32 << 20;

    private final ServiceCalls services;
    private final Clock clock;
    private final AsyncCache<Key, CachedAnswer> answers;

    /** The game directory's answers hold addresses that depend on how the gateway was reached. */
    private record Key(
            @Nullable String game,
            String target,
            @Nullable String origin,
            @Nullable InetAddress reachedAt) {
        static Key of(Visit visit) {
            String game = visit.game() == null ? null : visit.game().id();
            boolean showsAddresses = visit.route().template().startsWith("/v1/game");
            return showsAddresses
                    ? new Key(game, visit.target(), visit.origin(), visit.reachedAt())
                    : new Key(game, visit.target(), null, null);
        }
    }

    ReadCache(ServiceCalls services, Clock clock) {
        this.services = services;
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

    public Mono<Void> answer(ServerWebExchange exchange, Visit visit) {
        // One reader who hangs up must not cancel the call that others wait for.
        return Mono.fromFuture(answers.get(Key.of(visit), (key, executor) -> fetch(visit)), true)
                .flatMap(answer -> answer.writeTo(exchange));
    }

    private CompletableFuture<CachedAnswer> fetch(Visit visit) {
        Instant askedAt = clock.instant();
        return services.call(visit, visit.route().owner(), HttpMethod.GET, visit.target())
                .map(answer -> new CachedAnswer(answer, askedAt))
                .onErrorResume(Refusal.class, refusal -> Mono.just(CachedAnswer.of(refusal, askedAt)))
                .toFuture();
    }
}
