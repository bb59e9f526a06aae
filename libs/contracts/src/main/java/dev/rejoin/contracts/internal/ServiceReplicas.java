package dev.rejoin.contracts.internal;

import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The addresses of one service. Calls go to each in turn, and pass over one that has just failed. */
public final class ServiceReplicas {
    private static final Duration AVOIDED_FOR = Duration.ofSeconds(5);

    private final List<URI> addresses;
    private final Clock clock;
    private final AtomicInteger turn = new AtomicInteger();
    private final Map<URI, Instant> avoidedUntil = new ConcurrentHashMap<>();

    ServiceReplicas(List<URI> addresses, Clock clock) {
        this.addresses = addresses;
        this.clock = clock;
    }

    public List<URI> all() {
        return addresses;
    }

    /** Whether a call failed before anything was sent. */
    public static boolean isUnreachable(Throwable failure) {
        return failure instanceof ConnectException
                || failure instanceof NoRouteToHostException
                || failure instanceof UnknownHostException;
    }

    public Attempts attempts() {
        Instant now = clock.instant();
        List<URI> order = new ArrayList<>();
        List<URI> avoided = new ArrayList<>();
        addresses.forEach(address ->
                (now.isBefore(avoidedUntil.getOrDefault(address, Instant.MIN)) ? avoided : order).add(address));
        Collections.rotate(order, turn.getAndIncrement());
        order.addAll(avoided);
        order.add(order.get(0));
        return new Attempts(order);
    }

    /**
     * The addresses for one call to try. One comes again at the end, as it may have been only a pooled connection that
     * was dead, or one replica behind a load balancer.
     */
    public final class Attempts {
        private final List<URI> order;
        private int made;

        private Attempts(List<URI> order) {
            this.order = order;
        }

        public boolean hasNext() {
            return made < order.size();
        }

        public URI next() {
            return order.get(made++);
        }

        /** @param connected whether it took the connection, which makes it the better one to try again */
        public void failed(boolean connected) {
            URI address = order.get(made - 1);
            avoidedUntil.put(address, clock.instant().plus(AVOIDED_FOR));
            if (connected) {
                order.set(order.size() - 1, address);
            }
        }
    }
}
