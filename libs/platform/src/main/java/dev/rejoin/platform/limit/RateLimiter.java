package dev.rejoin.platform.limit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.limit.RateLimits;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.github.bucket4j.TimeMeter;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Token buckets in this process. They never depend on another service, so they cannot fail. */
public final class RateLimiter implements RateLimits {
    /** Past this, the least used buckets are forgotten, which errs on the side of the player. */
    private static final int MAX_BUCKETS_PER_RATE = 50_000;

    private final Limits limits;
    private final TimeMeter time;
    private final Map<Rate, Cache<String, Bucket>> buckets = new ConcurrentHashMap<>();
    private final AddressSlots slots = new AddressSlots();
    private final Map<Rate, TokenBuckets> byAddress = new ConcurrentHashMap<>();
    private final Map<Rate, String> refusals = new ConcurrentHashMap<>();

    public RateLimiter(Limits limits, Clock clock) {
        this.limits = limits;
        this.time = new TimeMeter() {
            @Override
            public long currentTimeNanos() {
                return TimeUnit.MILLISECONDS.toNanos(clock.millis());
            }

            @Override
            public boolean isWallClockBased() {
                return true;
            }
        };
    }

    /** Counts one use by an address, or refuses it. */
    public void take(Rate rate, InetAddress from) {
        take(rate, IpAddresses.subscriber(from), from);
    }

    @Override
    public void take(Rate rate, String key, InetAddress from) {
        if (limits.isExempt(from)) {
            return;
        }
        ConsumptionProbe probe = bucket(rate, key).tryConsumeAndReturnRemaining(1);
        if (!probe.isConsumed()) {
            throw new Refusal(
                    ErrorCode.RATE_LIMITED,
                    refusals.computeIfAbsent(rate, this::describe),
                    Duration.ofNanos(probe.getNanosToWaitForRefill()));
        }
    }

    /** For datagrams and the like, as it takes no lock and no memory. It counts apart from {@link #take}. */
    public boolean tryTake(Rate rate, InetAddress from) {
        return tryTake(rate, from, 1);
    }

    public boolean tryTake(Rate rate, InetAddress from, int amount) {
        if (limits.isExempt(from)) {
            return true;
        }
        TokenBuckets held = byAddress.get(rate);
        if (held == null) {
            held = byAddress.computeIfAbsent(rate, unused -> new TokenBuckets(AddressSlots.COUNT, limits.of(rate)));
        }
        return held.tryTake(slots.of(AddressSlots.keyOf(from)), amount, time.currentTimeNanos());
    }

    /** Counts uses that have been had already. Past the limit, {@link #take} refuses until they are paid off. */
    public void charge(Rate rate, InetAddress from, int amount) {
        if (!limits.isExempt(from)) {
            bucket(rate, IpAddresses.subscriber(from)).consumeIgnoringRateLimits(amount);
        }
    }

    @Override
    public void giveBack(Rate rate, String key, InetAddress from) {
        if (!limits.isExempt(from)) {
            bucket(rate, key).addTokens(1);
        }
    }

    @Override
    public void clear(Rate rate, Predicate<String> keys) {
        Cache<String, Bucket> held = buckets.get(rate);
        if (held != null) {
            held.asMap().keySet().removeIf(keys);
        }
    }

    private String describe(Rate rate) {
        Limits.Allowance allowance = limits.of(rate);
        return "The limit %s is %d in %d s. Try again later."
                .formatted(
                        Limits.name(rate), allowance.count(), allowance.period().toSeconds());
    }

    private Bucket bucket(Rate rate, String key) {
        Limits.Allowance allowance = limits.of(rate);
        return buckets.computeIfAbsent(
                        rate,
                        unused -> Caffeine.newBuilder()
                                .maximumSize(MAX_BUCKETS_PER_RATE)
                                .executor(Runnable::run)
                                .ticker(time::currentTimeNanos)
                                .expireAfterAccess(allowance.period())
                                .build())
                .get(
                        key,
                        unused -> Bucket.builder()
                                .withCustomTimePrecision(time)
                                .addLimit(limit -> limit.capacity(allowance.count())
                                        .refillGreedy(allowance.count(), allowance.period()))
                                .build());
    }
}
