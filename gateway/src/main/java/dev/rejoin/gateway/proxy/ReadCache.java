package dev.rejoin.gateway.proxy;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.rejoin.gateway.http.Reply;
import dev.rejoin.gateway.route.Visit;
import dev.rejoin.platform.error.Refusal;
import io.netty.handler.codec.http.HttpMethod;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

/** Answers popular open reads from memory. However many ask, a service gets one request a second for each. */
@Component
public class ReadCache {
    private static final Duration FRESH_FOR = Duration.ofSeconds(1);
    private static final int MAX_BYTES = 32 << 20;

    private final ServiceCalls services;
    private final FreshReads fresh;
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

    ReadCache(ServiceCalls services, FreshReads fresh, Clock clock) {
        this.fresh = fresh;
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

    public CompletableFuture<CachedAnswer> answer(Visit visit) {
        return answers.get(Key.of(visit), (key, executor) -> fetch(visit));
    }

    private CompletableFuture<CachedAnswer> fetch(Visit visit) {
        Instant askedAt = clock.instant();
        return fresh.admit(visit, () -> services.call(visit, visit.route().owner(), HttpMethod.GET, visit.target()))
                // A failed future would be logged by the cache, once for each request of an outage.
                .exceptionally(failure -> Reply.of((Refusal) NestedExceptionUtils.getMostSpecificCause(failure)))
                .thenApply(answer -> new CachedAnswer(answer, askedAt));
    }
}
