package dev.rejoin.profile.report;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.chat.ChatLine;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.platform.limit.Limits;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * The chat of the last minutes, which every replica hears and keeps in memory.
 *
 * <p>A flood must neither push out what came before it, nor keep out what follows. So once half of the memory is used,
 * the lines of an address that has had its share are surplus, and the oldest of those go first when room runs out.
 */
@Component
public class RecentChat {
    private static final int SHARES = 256;
    private static final int BYTES_PER_LINE = 500;

    private final Deque<Kept> lines = new ArrayDeque<>();
    private final Deque<Kept> surplus = new ArrayDeque<>();
    private final Map<String, Long> bytesBySource = new HashMap<>();
    private final Duration lifetime;
    private final long maxBytes;
    private final Clock clock;
    private final Counter dropped;
    private long bytes;
    private long count;

    private record Kept(long number, ChatLine line, String source, long bytes, Instant until) {}

    RecentChat(LiveTopics topics, Limits limits, Clock clock, MeterRegistry meters) {
        this.lifetime = Duration.ofMinutes(limits.of(Limit.RECENT_CHAT_MINUTES));
        this.maxBytes = limits.of(Limit.RECENT_CHAT_BYTES);
        this.clock = clock;
        this.dropped = meters.counter("rejoin.reports.lines.dropped");
        ChatLine.topic(topics).listen(this::add);
    }

    /** Oldest first. */
    public synchronized List<ChatLine> of(Game game) {
        forgetOld();
        return Stream.concat(lines.stream(), surplus.stream())
                .filter(kept -> kept.line().game().equals(game.id()))
                .sorted(Comparator.comparingLong(Kept::number))
                .map(Kept::line)
                .toList();
    }

    synchronized void add(ChatLine line) {
        forgetOld();
        String source = Optional.ofNullable(line.from().address())
                .flatMap(IpAddresses::parseIp)
                .map(IpAddresses::subscriber)
                .orElse("");
        boolean overShare = bytes > maxBytes / 2 && bytesBySource.getOrDefault(source, 0L) > maxBytes / SHARES;
        Kept kept = new Kept(
                count++,
                line,
                source,
                BYTES_PER_LINE + 2L * line.text().length(),
                clock.instant().plus(lifetime));
        (overShare ? surplus : lines).addLast(kept);
        bytes += kept.bytes();
        bytesBySource.merge(source, kept.bytes(), Long::sum);
        while (bytes > maxBytes) {
            removeOldest(surplus.isEmpty() ? lines : surplus);
            dropped.increment();
        }
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    synchronized void forgetOld() {
        Instant now = clock.instant();
        for (Deque<Kept> queue : List.of(lines, surplus)) {
            while (!queue.isEmpty() && !queue.getFirst().until().isAfter(now)) {
                removeOldest(queue);
            }
        }
    }

    private void removeOldest(Deque<Kept> queue) {
        Kept oldest = queue.removeFirst();
        bytes -= oldest.bytes();
        bytesBySource.computeIfPresent(
                oldest.source(), (source, held) -> held == oldest.bytes() ? null : held - oldest.bytes());
    }
}
