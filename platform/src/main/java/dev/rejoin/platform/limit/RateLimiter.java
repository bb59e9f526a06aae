package dev.rejoin.platform.limit;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.github.bucket4j.TimeMeter;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Token buckets in this process. They never depend on another service, so they cannot fail. */
public final class RateLimiter {
    /** Past this, the least used buckets are forgotten, which errs on the side of the player. */
    private static final int MAX_BUCKETS_PER_RATE = 50_000;

    private final Limits limits;
    private final TimeMeter time;
    private final Map<Rate, Cache<String, Bucket>> buckets = new EnumMap<>(Rate.class);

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
        for (Rate rate : Rate.values()) {
            buckets.put(
                    rate,
                    Caffeine.newBuilder()
                            .maximumSize(MAX_BUCKETS_PER_RATE)
                            .ticker(time::currentTimeNanos)
                            .expireAfterAccess(limits.of(rate).period())
                            .build());
        }
    }

    /** Counts one use by an address, or refuses it. */
    public void take(Rate rate, InetAddress from) {
        take(rate, Addresses.subscriber(from), from);
    }

    /** Counts one use by whoever the key names, or refuses it. Requests from an exempt address are not counted. */
    public void take(Rate rate, String key, InetAddress from) {
        if (limits.isExempt(from)) {
            return;
        }
        ConsumptionProbe probe = bucket(rate, key).tryConsumeAndReturnRemaining(1);
        if (!probe.isConsumed()) {
            Limits.Allowance allowance = limits.of(rate);
            throw new Refusal(
                    Code.RATE_LIMITED,
                    "The limit %s is %d in %d s. Try again later."
                            .formatted(
                                    Limits.name(rate),
                                    allowance.count(),
                                    allowance.period().toSeconds()),
                    Duration.ofNanos(probe.getNanosToWaitForRefill()));
        }
    }

    /** For datagrams, which are dropped rather than refused. */
    public boolean tryTake(Rate rate, InetAddress from) {
        return limits.isExempt(from) || bucket(rate, Addresses.subscriber(from)).tryConsume(1);
    }

    /** Returns a use that turned out not to count. Taking first keeps parallel attempts within the limit. */
    public void giveBack(Rate rate, String key, InetAddress from) {
        if (!limits.isExempt(from)) {
            bucket(rate, key).addTokens(1);
        }
    }

    private Bucket bucket(Rate rate, String key) {
        Limits.Allowance allowance = limits.of(rate);
        return requireNonNull(buckets.get(rate))
                .get(
                        key,
                        unused -> Bucket.builder()
                                .withCustomTimePrecision(time)
                                .addLimit(limit -> limit.capacity(allowance.count())
                                        .refillGreedy(allowance.count(), allowance.period()))
                                .build());
    }
}
