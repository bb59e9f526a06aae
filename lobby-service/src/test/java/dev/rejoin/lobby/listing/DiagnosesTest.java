package dev.rejoin.lobby.listing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.lobby.server.Protocol;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.backplane.MemoryBackplane;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import dev.rejoin.platform.time.Jobs;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.TestGames;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiagnosesTest {
    private final ManualTime time = new ManualTime();
    private final Jobs jobs = new Jobs(time);
    private final GameCatalogue catalogue = new GameCatalogue();
    private final LiveTables tables = new LiveTables(new MemoryBackplane(), catalogue, jobs);
    private final Diagnoses diagnoses = new Diagnoses(tables, time, jobs, catalogue);
    private final Game game = TestGames.likeThug2();

    @Test
    void addressesShareBoundedRecordsButNeverSeeEachOthers() {
        catalogue.put(game);
        jobs.start();
        List<InetSocketAddress> senders = IntStream.range(1, 1500)
                .mapToObj(i -> Addresses.parse("10.0.%d.%d:%d".formatted(i / 256, i % 256, i))
                        .orElseThrow())
                .toList();
        senders.forEach(sender -> diagnoses.record(game, Protocol.GAMESPY, sender, Verdict.NO_ANSWER, "No."));

        LiveTable<Diagnoses.Shelf> shelves = tables.lasting("diagnoses", Diagnoses.Shelf.class);
        assertThat(shelves.count(game)).isBetween(1, 1024);
        assertThat(senders)
                .allSatisfy(sender -> assertThat(diagnoses.of(game, sender.getAddress()))
                        .map(Diagnoses.Diagnosis::port)
                        .containsExactly(sender.getPort()));
        time.advance(Diagnoses.KEPT_FOR);
        assertThat(shelves.count(game)).isZero();
    }

    @Test
    void anAddressKeepsItsLatestPorts() {
        InetAddress ip = InetAddress.getLoopbackAddress();
        IntStream.rangeClosed(1, 100)
                .forEach(port -> diagnoses.record(
                        game, Protocol.QUAKEWORLD, new InetSocketAddress(ip, port), Verdict.FULL, "No."));
        assertThat(diagnoses.of(game, ip))
                .map(Diagnoses.Diagnosis::port)
                .hasSize(Diagnoses.PER_RECORD)
                .endsWith(100);
    }
}
