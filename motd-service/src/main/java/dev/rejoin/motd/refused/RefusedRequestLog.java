package dev.rejoin.motd.refused;

import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.contracts.state.RefusedRequests;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Adds up what all services have refused since this replica started. Junk on one port pushes out nothing of another. */
@Component
public class RefusedRequestLog {
    static final int KINDS_PER_PORT = 100;

    private final Clock clock;

    /** Within a port, the kind that was last seen longest ago comes first. */
    private final Map<String, Map<RefusedRequests.Kind, Entry>> byPort = new HashMap<>();

    public record Entry(
            String port, @Nullable String gamename, String cause, long count, Instant lastAt, String detail) {}

    RefusedRequestLog(LiveTopics topics, Clock clock) {
        this.clock = clock;
        RefusedRequests.topic(topics).listen(report -> report.counts().forEach(this::add));
    }

    /** The most frequent first. */
    public synchronized List<Entry> entries() {
        return byPort.values().stream()
                .flatMap(entries -> entries.values().stream())
                .sorted(Comparator.comparingLong(Entry::count)
                        .thenComparing(Entry::lastAt)
                        .reversed())
                .toList();
    }

    private synchronized void add(RefusedRequests.Count count) {
        RefusedRequests.Kind kind = count.kind();
        Map<RefusedRequests.Kind, Entry> entries = byPort.computeIfAbsent(kind.port(), port -> new LinkedHashMap<>());
        Entry before = entries.remove(kind);
        long total = count.count() + (before == null ? 0 : before.count());
        entries.put(
                kind, new Entry(kind.port(), kind.gamename(), kind.cause(), total, clock.instant(), count.detail()));
        if (entries.size() > KINDS_PER_PORT) {
            entries.remove(entries.keySet().iterator().next());
        }
    }
}
