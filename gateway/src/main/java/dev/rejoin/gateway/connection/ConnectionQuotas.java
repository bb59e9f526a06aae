package dev.rejoin.gateway.connection;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.net.OpenFileReserve;
import io.netty.channel.Channel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** What each address, and all together, may hold of the gateway: connections, and bytes on their way in or out. */
final class ConnectionQuotas {
    private static final int HEAP_SHARE = 8;

    /** An address holds at most a quarter as much as is left, so that a few cannot take it all. */
    private static final int LEFT_FOR_EACH_HELD = 4;

    private static final Duration RETRY_AFTER = Duration.ofSeconds(5);

    private final Limits limits;
    private final RateLimiter limiter;
    private final Predicate<InetAddress> isProxy;
    private final long maxConnections;
    private final long maxBytes;
    private final Map<String, Share> shares = new HashMap<>();
    private int connections;
    private long bytes;

    /** Of one address. A proxy's stands for many players, and is bound only by the totals. */
    static final class Share {
        private final String subscriber;
        private final boolean capped;
        private int connections;
        private long bytes;

        private Share(String subscriber, boolean capped) {
            this.subscriber = subscriber;
            this.capped = capped;
        }

        boolean isCapped() {
            return capped;
        }
    }

    ConnectionQuotas(Limits limits, RateLimiter limiter, Predicate<InetAddress> isProxy, long heapBytes) {
        this.maxBytes = heapBytes / HEAP_SHARE;
        this.limits = limits;
        this.limiter = limiter;
        this.isProxy = isProxy;
        this.maxConnections = Math.min(limits.of(Limit.HTTP_CONNECTIONS), OpenFileReserve.FOR_CLIENTS);
    }

    synchronized int connections() {
        return connections;
    }

    /** Counts a new connection, or refuses it. */
    Share admit(Channel accepted) {
        if (OpenFileReserve.isSpare(accepted)) {
            throw new Refusal(
                    ErrorCode.UNAVAILABLE, "The gateway's process is near its limit of open files.", RETRY_AFTER);
        }
        return admit(((InetSocketAddress) accepted.remoteAddress()).getAddress());
    }

    synchronized Share admit(InetAddress from) {
        boolean capped = !isProxy.test(from) && !limits.isExempt(from);
        if (capped) {
            limiter.take(Rate.HTTP_NEW_CONNECTIONS_PER_ADDRESS, from);
        }
        if (connections >= maxConnections) {
            throw new Refusal(
                    ErrorCode.UNAVAILABLE,
                    "The gateway holds %d connections, which is all that %s and its limit of open files allow."
                            .formatted(connections, Limits.setting(Limit.HTTP_CONNECTIONS)),
                    RETRY_AFTER);
        }
        Share share = shares.computeIfAbsent(IpAddresses.subscriber(from), subscriber -> new Share(subscriber, capped));
        if (capped && share.connections >= limits.of(Limit.HTTP_CONNECTIONS_PER_ADDRESS)) {
            throw over(Limit.HTTP_CONNECTIONS_PER_ADDRESS);
        }
        share.connections++;
        connections++;
        return share;
    }

    synchronized void leave(Share share) {
        connections--;
        if (--share.connections == 0) {
            shares.remove(share.subscriber);
        }
    }

    /** What takes a budget past its limit is still let in, so that no answer is too large ever to be sent. */
    synchronized void hold(Share share, long more) {
        if (share.capped && share.bytes >= limits.of(Limit.HTTP_HELD_BYTES_PER_ADDRESS)) {
            throw over(Limit.HTTP_HELD_BYTES_PER_ADDRESS);
        }
        if (bytes >= maxBytes) {
            throw new Refusal(
                    ErrorCode.UNAVAILABLE,
                    "The gateway holds too many long requests and answers for slow clients.",
                    RETRY_AFTER);
        }
        if (share.capped && share.bytes * LEFT_FOR_EACH_HELD >= maxBytes - bytes) {
            throw new Refusal(
                    ErrorCode.RATE_LIMITED,
                    "This address has its share of the gateway's memory in long requests and unread answers.",
                    RETRY_AFTER);
        }
        share.bytes += more;
        bytes += more;
    }

    synchronized void release(Share share, long held) {
        share.bytes -= held;
        bytes -= held;
    }

    private Refusal over(Limit limit) {
        return new Refusal(
                ErrorCode.RATE_LIMITED,
                "This address is at the limit %s, which is %d.".formatted(Limits.setting(limit), limits.of(limit)),
                RETRY_AFTER);
    }
}
