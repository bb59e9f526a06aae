package dev.rejoin.gateway.proxy;

import dev.rejoin.gateway.http.Reply;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Bounds the work that one address can cause by asking for what the cache lacks. A whole server list is far dearer than
 * any other request, and each new query is a miss.
 */
@Component
class FreshReads {
    private static final int KILOBYTE = 1000;

    private final RateLimiter limiter;
    private final Limits limits;
    private final Map<String, Integer> underWay = new ConcurrentHashMap<>();

    FreshReads(RateLimiter limiter, Limits limits) {
        this.limiter = limiter;
        this.limits = limits;
    }

    /** Makes the call or refuses it. Its size is known only afterwards, so the address may go into debt. */
    CompletableFuture<Reply> admit(InetAddress from, Supplier<CompletableFuture<Reply>> call) {
        if (limits.isExempt(from)) {
            return call.get();
        }
        limiter.take(Rate.UNCACHED_KILOBYTES_PER_ADDRESS, from);
        String subscriber = Addresses.subscriber(from);
        int most = limits.of(Limit.UNCACHED_READS_PER_ADDRESS);
        underWay.merge(subscriber, 1, (count, one) -> {
            if (count >= most) {
                throw new Refusal(
                        Code.RATE_LIMITED,
                        "This address waits for %d lists, which is all that %s allows."
                                .formatted(most, Limits.setting(Limit.UNCACHED_READS_PER_ADDRESS)),
                        Duration.ofSeconds(1));
            }
            return count + one;
        });
        return call.get().whenComplete((reply, failure) -> {
            underWay.computeIfPresent(subscriber, (key, count) -> count == 1 ? null : count - 1);
            if (reply != null && reply.body().length >= KILOBYTE) {
                limiter.charge(Rate.UNCACHED_KILOBYTES_PER_ADDRESS, from, reply.body().length / KILOBYTE);
            }
        });
    }
}
