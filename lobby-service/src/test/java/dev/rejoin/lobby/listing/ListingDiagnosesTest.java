package dev.rejoin.lobby.listing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.lobby.server.ReportingProtocol;
import dev.rejoin.lobby.state.ExpiredRecordSweeper;
import dev.rejoin.platform.backplane.MemoryBackplane;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.MiniContext;
import dev.rejoin.testkit.TestGames;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ListingDiagnosesTest {
    private final ManualTime time = new ManualTime();
    private final MiniContext context = new MiniContext(time);
    private final GameCatalogue catalogue = new GameCatalogue();
    private final LiveTables tables = context.tables(new MemoryBackplane(), catalogue);
    private final ListingDiagnoses diagnoses =
            new ListingDiagnoses(tables, time, context.add(new ExpiredRecordSweeper(catalogue, time)));
    private final Game game = TestGames.likeThug2();

    @Test
    void addressesShareBoundedRecordsButNeverSeeEachOthers() {
        catalogue.put(game);
        context.start();
        List<InetSocketAddress> senders = IntStream.range(1, 1500)
                .mapToObj(i -> IpAddresses.parse("10.0.%d.%d:%d".formatted(i / 256, i % 256, i))
                        .orElseThrow())
                .toList();
        senders.forEach(
                sender -> diagnoses.record(game, ReportingProtocol.GAMESPY, sender, ListingStatus.NO_ANSWER, "No."));

        LiveTable<ListingDiagnoses.Bucket> buckets = tables.lasting("diagnoses", ListingDiagnoses.Bucket.class);
        assertThat(buckets.count(game)).isBetween(1, 1024);
        assertThat(senders)
                .allSatisfy(sender -> assertThat(diagnoses.of(game, sender.getAddress()))
                        .map(ListingDiagnoses.Diagnosis::port)
                        .containsExactly(sender.getPort()));
        time.advance(ListingDiagnoses.KEPT_FOR);
        assertThat(buckets.count(game)).isZero();
    }

    @Test
    void anAddressKeepsItsLatestPorts() {
        InetAddress ip = InetAddress.getLoopbackAddress();
        IntStream.rangeClosed(1, 100)
                .forEach(port -> diagnoses.record(
                        game,
                        ReportingProtocol.QUAKEWORLD,
                        new InetSocketAddress(ip, port),
                        ListingStatus.FULL,
                        "No."));
        assertThat(diagnoses.of(game, ip))
                .map(ListingDiagnoses.Diagnosis::port)
                .hasSize(ListingDiagnoses.PER_RECORD)
                .endsWith(100);
    }
}
