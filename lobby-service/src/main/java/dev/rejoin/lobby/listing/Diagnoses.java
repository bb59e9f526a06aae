package dev.rejoin.lobby.listing;

import dev.rejoin.lobby.server.Protocol;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.api.Ids;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import dev.rejoin.platform.time.Jobs;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Why a server is listed or not, for its host. Senders can be forged without end, so a game has a fixed number of
 * records, which addresses share and from which the oldest verdicts fall.
 */
@Component
public class Diagnoses {
    static final int PER_RECORD = 32;
    static final Duration KEPT_FOR = Duration.ofMinutes(30);

    private static final int RECORDS = 1024;
    private static final Duration RENEWED_AFTER = Duration.ofMinutes(5);

    private final LiveTable<Shelf> shelves;
    private final Clock clock;

    record Diagnosis(Protocol protocol, int port, Verdict verdict, String detail, Instant at) {}

    record Entry(String ip, Diagnosis diagnosis) {
        boolean isAbout(Entry other) {
            return ip.equals(other.ip)
                    && diagnosis.port() == other.diagnosis.port()
                    && diagnosis.protocol() == other.diagnosis.protocol();
        }

        boolean makesNeedless(Entry later) {
            return isAbout(later)
                    && diagnosis.verdict() == later.diagnosis.verdict()
                    && diagnosis.detail().equals(later.diagnosis.detail())
                    && later.diagnosis.at().isBefore(diagnosis.at().plus(RENEWED_AFTER));
        }
    }

    /** Newest first, and never empty. */
    record Shelf(List<Entry> entries) {}

    Diagnoses(LiveTables tables, Clock clock, Jobs jobs, GameCatalogue catalogue) {
        this.shelves = tables.expiring(
                "diagnoses",
                Shelf.class,
                shelf -> shelf.entries().get(0).diagnosis().at().plus(KEPT_FOR));
        this.clock = clock;
        jobs.everyFor(
                "old-diagnoses",
                RENEWED_AFTER,
                catalogue::all,
                game -> shelves.due(game, clock.instant()).forEach(shelf -> shelves.removeIfUnchanged(game, shelf)));
    }

    /**
     * Replaces the verdict on a server. It blocks.
     *
     * @param from where its reports come from
     * @param detail a sentence for the host, with nothing in it that a sender chose
     */
    public void record(Game game, Protocol protocol, InetSocketAddress from, Verdict verdict, String detail) {
        Entry entry = new Entry(
                Addresses.format(from.getAddress()),
                new Diagnosis(protocol, from.getPort(), verdict, detail, clock.instant()));
        shelves.update(game, keyOf(entry.ip()), shelf -> {
            List<Entry> held = shelf == null ? List.of() : shelf.entries();
            return held.stream().anyMatch(old -> old.makesNeedless(entry))
                    ? shelf
                    : new Shelf(Stream.concat(Stream.of(entry), held.stream().filter(old -> !old.isAbout(entry)))
                            .limit(PER_RECORD)
                            .toList());
        });
    }

    List<Diagnosis> of(Game game, InetAddress asker) {
        String ip = Addresses.format(asker);
        Instant oldest = clock.instant().minus(KEPT_FOR);
        return shelves.get(game, keyOf(ip)).stream()
                .flatMap(shelf -> shelf.entries().stream())
                .filter(entry -> entry.ip().equals(ip))
                .map(Entry::diagnosis)
                .filter(diagnosis -> diagnosis.at().isAfter(oldest))
                .sorted(Comparator.comparingInt(Diagnosis::port))
                .toList();
    }

    private static String keyOf(String ip) {
        return Integer.toString(Math.floorMod(Ids.hashOf(ip).hashCode(), RECORDS));
    }
}
