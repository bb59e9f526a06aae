package dev.rejoin.lobby.adapter.gamespy.report;

import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Unproven senders, for a while. They can be forged without end, so past a fixed number the oldest is forgotten. */
final class UnprovenSenders<T> {
    static final Duration TIMEOUT = Duration.ofSeconds(10);
    static final int MOST = 10_000;
    /** Each costs a write to the backplane. */
    private static final int MOST_REPORTED = 100;

    private final Map<InetSocketAddress, Held<T>> held = new LinkedHashMap<>();
    private final Clock clock;

    private record Held<T>(T value, Instant deadline) {}

    UnprovenSenders(Clock clock) {
        this.clock = clock;
    }

    synchronized Optional<T> get(InetSocketAddress address) {
        return Optional.ofNullable(held.get(address)).map(Held::value);
    }

    synchronized List<T> all() {
        return held.values().stream().map(Held::value).toList();
    }

    synchronized void put(InetSocketAddress address, T value) {
        held.remove(address);
        held.put(address, new Held<>(value, clock.instant().plus(TIMEOUT)));
        if (held.size() > MOST) {
            held.remove(held.keySet().iterator().next());
        }
    }

    synchronized void remove(InetSocketAddress address) {
        held.remove(address);
    }
    /** Forgets all that are overdue, and returns the first of them. */
    List<T> expire() {
        return expire(any -> false);
    }
    /** The same, but a flood crowds out none of those that matter. */
    synchronized List<T> expire(Predicate<T> matters) {
        List<T> overdue = new ArrayList<>();
        Instant now = clock.instant();
        for (Iterator<Held<T>> oldest = held.values().iterator(); oldest.hasNext(); ) {
            Held<T> next = oldest.next();
            if (next.deadline().isAfter(now)) {
                break;
            }
            oldest.remove();
            if (overdue.size() < MOST_REPORTED || matters.test(next.value())) {
                overdue.add(next.value());
            }
        }
        return overdue;
    }
}
