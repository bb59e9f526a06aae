package dev.rejoin.lobby.listing;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.lobby.server.ReportingProtocol;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.live.RecordTable;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Why a server is listed or not, for its host. Senders can be forged without end, so the deployment has a fixed
 * number of records, which addresses share. They belong to no game, or a forged heartbeat would put its game in use.
 */
@Component
public class ListingDiagnoses {
    static final int PER_RECORD = 32;
    static final Duration KEPT_FOR = Duration.ofMinutes(30);

    private static final int RECORDS = 1024;
    private static final Duration RENEWED_AFTER = Duration.ofMinutes(5);

    private final RecordTable<Bucket> buckets;
    private final Clock clock;

    public record Diagnosis(ReportingProtocol protocol, int port, ListingStatus verdict, String detail, Instant at) {}

    record Entry(String game, String ip, Diagnosis diagnosis) {
        boolean isAbout(Entry other) {
            return game.equals(other.game)
                    && ip.equals(other.ip)
                    && diagnosis.port() == other.diagnosis.port()
                    && diagnosis.protocol() == other.diagnosis.protocol()
                    && diagnosis.verdict().isAboutLogins()
                            == other.diagnosis.verdict().isAboutLogins();
        }

        boolean makesRedundant(Entry later) {
            return isAbout(later)
                    && diagnosis.verdict() == later.diagnosis.verdict()
                    && diagnosis.detail().equals(later.diagnosis.detail())
                    && later.diagnosis.at().isBefore(diagnosis.at().plus(RENEWED_AFTER));
        }
    }

    /** Newest first, and never empty. */
    record Bucket(List<Entry> entries) {}

    ListingDiagnoses(Backplane backplane, Clock clock) {
        this.buckets = RecordTable.deploymentWide(
                backplane,
                "diagnoses",
                Bucket.class,
                bucket -> bucket.entries().get(0).diagnosis().at().plus(KEPT_FOR),
                clock);
        this.clock = clock;
    }

    /**
     * Replaces the verdict on a server. It blocks.
     *
     * @param from where its reports come from
     * @param detail a sentence for the host, with nothing in it that a sender chose
     */
    public void record(
            Game game, ReportingProtocol protocol, InetSocketAddress from, ListingStatus status, String detail) {
        Entry entry = new Entry(
                game.id(),
                IpAddresses.format(from.getAddress()),
                new Diagnosis(protocol, from.getPort(), status, detail, clock.instant()));
        buckets.update(keyOf(from.getAddress()), bucket -> {
            List<Entry> held = bucket == null ? List.of() : bucket.entries();
            return held.stream().anyMatch(old -> old.makesRedundant(entry))
                    ? bucket
                    : bounded(Stream.concat(
                                    Stream.of(entry), held.stream().filter(old -> !old.isAbout(entry) && isFresh(old)))
                            .toList());
        });
    }

    public List<Diagnosis> of(Game game, InetAddress asker) {
        String ip = IpAddresses.format(asker);
        return buckets.get(keyOf(asker)).stream()
                .flatMap(bucket -> bucket.entries().stream())
                .filter(entry -> entry.game().equals(game.id()) && entry.ip().equals(ip) && isFresh(entry))
                .map(Entry::diagnosis)
                .sorted(Comparator.comparingInt(Diagnosis::port))
                .toList();
    }

    @Scheduled(initialDelay = 10, fixedDelay = 10, timeUnit = TimeUnit.SECONDS)
    void sweep() {
        buckets.removeDue(clock.instant());
    }

    private boolean isFresh(Entry entry) {
        return entry.diagnosis().at().plus(KEPT_FOR).isAfter(clock.instant());
    }

    /** The address with the most verdicts loses its oldest, so that it cannot push out its neighbours'. */
    private static Bucket bounded(List<Entry> newestFirst) {
        List<Entry> kept = new ArrayList<>(newestFirst);
        if (kept.size() > PER_RECORD) {
            Map<String, Long> counts = kept.stream().collect(Collectors.groupingBy(Entry::ip, Collectors.counting()));
            long most = Collections.max(counts.values());
            int last = kept.size() - 1;
            while (counts.getOrDefault(kept.get(last).ip(), 0L) < most) {
                last--;
            }
            kept.remove(last);
        }
        return new Bucket(List.copyOf(kept));
    }

    static String keyOf(InetAddress ip) {
        return Integer.toString(
                Math.floorMod(Ids.hashOf(IpAddresses.subscriber(ip)).hashCode(), RECORDS));
    }
}
