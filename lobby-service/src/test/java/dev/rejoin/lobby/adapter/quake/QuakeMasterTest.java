package dev.rejoin.lobby.adapter.quake;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.contracts.sanction.SanctionList;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.testkit.Http;
import dev.rejoin.wire.quake.MasterMessage;
import dev.rejoin.wire.quake.MasterReplies;
import dev.rejoin.wire.quake.ServerStatus;
import java.io.IOException;
import java.net.DatagramSocket;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;

class QuakeMasterTest extends QuakeFixture {
    @Test
    void aServerThatAnswersIsShownReadablyAndFollowed() throws IOException {
        MockServers.Mock mock = listedMock("127.0.1.1");
        mock.serve(
                Map.of(
                        "hostname",
                        "\u00d2\u00e5\u00e4\u001b" + "x".repeat(300),
                        "map",
                        "dm6",
                        "maxclients",
                        "1",
                        "k".repeat(99),
                        "v".repeat(2000)),
                new ServerStatus.Client(1, 7, 0, 20, "\u0090Bob\u0091", "", 0, 0, "", false),
                new ServerStatus.Client(2, 0, 0, 20, "", "", 0, 0, "", true));
        nextPoll();

        JsonNode server = servers().get(0);
        assertThat(server.get("name").asString()).startsWith("Red9x").hasSize(128);
        assertThat(Stream.of("protocol", "room", "map", "maxPlayers", "address")
                        .map(field -> server.get(field).asString()))
                .containsExactly("quakeworld", "main", "dm6", "1", mock.text());
        assertThat(server.get("rules").get("k".repeat(64)).asString()).hasSize(1024);
        assertThat(server.get("players").toString().replace('"', '\''))
                .isEqualTo("[{'id':null,'name':'[Bob]','score':7,'spectator':false},"
                        + "{'id':null,'name':'unnamed','score':null,'spectator':true}]");
        assertThat(visitor.get("/v1/servers?filter=players%3D1+and+spectatorCount%3D1")
                        .items())
                .hasSize(1);
        assertThat(visitor.get("/v1/servers.txt").body()).isEqualTo(mock.text() + "\n");
        assertThat(verdicts("127.0.1.1")).containsExactly("listed");
        assertThat(verdicts("127.0.1.2")).isEmpty();
    }

    @Test
    void tenOnOneMachineAppearAndOneOverTheCapIsToldWhy() throws IOException {
        for (int i = 0; i < 11; i++) {
            listedMock("127.0.1.1");
        }
        assertThat(servers()).hasSize(10);
        assertThat(verdicts("127.0.1.1")).hasSize(11).containsOnlyOnce("full");
    }

    @Test
    void aBanOfItsRangeKeepsAServerOffUntilItIsLifted() throws IOException {
        LiveTable<SanctionList> sanctions = SanctionList.table(RIG.bean(LiveTables.class));
        // Watchers are told in order, so the lobby has heard once this one has.
        AtomicInteger heard = new AtomicInteger();
        RIG.bean(Sanctions.class).watch(changed -> heard.incrementAndGet());
        Sanction ban = new Sanction(null, null, "127.0.1.0/24", "Spam", null, Instant.EPOCH);
        MockServers.Mock mock = listedMock("127.0.1.1");

        sanctions.put(game, SanctionList.WHOLE, SanctionList.of(List.of(ban), List.of()));
        eventually(() -> assertThat(heard).hasValue(1));
        RIG.time.advanceSeconds(2);
        eventually(() -> assertThat(servers()).isEmpty());
        assertThat(mock.asked).as("it went before its next poll").hasValue(1);
        nextPoll();
        assertThat(servers()).isEmpty();
        assertThat(verdicts("127.0.1.1")).containsExactly("delisted");

        sanctions.put(game, SanctionList.WHOLE, SanctionList.of(List.of(), List.of()));
        eventually(() -> assertThat(heard).hasValue(2));
        afterAnswer(() -> mock.send(MasterMessage.HEARTBEAT, master()));
        assertThat(servers()).hasSize(1);
    }

    @Test
    void aBannedAddressGetsNoList() throws IOException {
        RIG.ban(game, "127.0.9.9");
        RIG.time.advanceSeconds(2);
        try (DatagramSocket banned = browser("127.0.9.9")) {
            send(banned, MasterMessage.LIST_REQUEST.encode());
            eventually(() -> assertThat(counted("rejoin.dropped", "port", "quakeworld-master", "reason", "banned"))
                    .isOne());
        }
    }

    @Test
    void heartbeatsInTheNameOfABystanderListNothingAndDrawThreeProbes() throws IOException {
        MockServers.Mock bystander = mocks.open("127.0.1.1");
        bystander.reply = "not a status".getBytes(US_ASCII);
        for (int i = 0; i < 20; i++) {
            bystander.send(MasterMessage.HEARTBEAT, master());
        }
        listedMock("127.0.1.2");
        for (int i = 1; i <= StatusProbes.TRIES; i++) {
            int tries = i;
            eventually(() -> assertThat(bystander.asked).hasValue(tries));
            RIG.time.advanceSeconds(1);
        }
        eventually(() -> assertThat(verdicts("127.0.1.1")).containsExactly("no-answer"));
        assertThat(bystander.asked).hasValue(StatusProbes.TRIES);
        assertThat(bystander.askers).doesNotContain(master());
        assertThat(servers()).hasSize(1);
        assertThat(contacts()).hasSize(1);
    }

    @Test
    void aShutdownCountsOnlyIfTheServerIsSilent() throws IOException {
        MockServers.Mock mock = listedMock("127.0.1.1");
        mock.send(MasterMessage.SHUTDOWN, master());
        eventually(() -> assertThat(contact().leaving()).isTrue());
        assertThat(servers()).hasSize(1);
        nextPoll();
        assertThat(servers()).hasSize(1);

        mock.reply = null;
        mock.send(MasterMessage.SHUTDOWN, master());
        eventually(() -> assertThat(contact().leaving()).isTrue());
        missPoll();
        assertThat(servers()).isEmpty();
        assertThat(verdicts("127.0.1.1")).containsExactly("shut-down");
    }

    @Test
    void aSilentServerGoesComesBackWithoutAHeartbeatAndIsForgottenInTheEnd() throws IOException {
        MockServers.Mock mock = listedMock("127.0.1.1");
        mock.reply = null;
        missPoll();
        assertThat(servers()).hasSize(1);
        missPoll();
        assertThat(servers()).isEmpty();

        mock.serve(Map.of("hostname", "Back"));
        nextPoll();
        assertThat(servers()).hasSize(1);

        mock.reply = null;
        IntStream.range(0, 10).forEach(i -> missPoll());
        assertThat(contacts()).isEmpty();
    }

    @Test
    void aServerThatAnswersButNoLongerReportsGoesAfterThreeHeartbeats() throws IOException {
        RIG.time.advance(KnownServer.LONGEST_WITHOUT_HEARTBEAT);
        listedMock("127.0.1.1");
        for (int i = 0; i < 30; i++) {
            nextPoll();
        }
        assertThat(servers()).hasSize(1);
        RIG.time.advanceSeconds(30);
        assertThat(servers()).isEmpty();
        assertThat(verdicts("127.0.1.1")).containsExactly("no-heartbeat");
    }

    @Test
    void pollsOutliveTheReplicaThatHeardTheHeartbeatAndOurOwnDowntime() throws IOException {
        MockServers.Mock mock = mocks.open("127.0.1.1");
        try (ConfigurableApplicationContext other = RIG.startReplica()) {
            mock.send(MasterMessage.HEARTBEAT, masterOf(other.getBean(SocketListeners.class)));
            eventually(() -> assertThat(contacts()).hasSize(1));
            mock.serve(Map.of("hostname", "Second"));
            RIG.time.advanceSeconds(30);
            eventually(() -> assertThat(servers().get(0).get("name").asString()).isEqualTo("Second"));
            assertThat(mock.asked).as("one replica makes each poll").hasValue(2);
        }
        mock.serve(Map.of("hostname", "Third"));
        RIG.time.skip(Duration.ofHours(1));
        RIG.time.advanceSeconds(1);
        eventually(() -> assertThat(servers().get(0).get("name").asString()).isEqualTo("Third"));
    }

    @Test
    void ezQuakesThreeRequestsGetOneListWithoutHiddenHosts() throws IOException {
        MockServers.Mock mock = listedMock("127.0.1.1");
        Http host = RIG.logIn(game, "Host").http();
        host.post("/v1/servers", Map.of("name", "Home", "port", 1, "maxPlayers", 2))
                .expect(201);
        host.post("/v1/servers", Map.of("name", "Open", "port", 2, "maxPlayers", 2, "dedicated", true))
                .expect(201);
        RIG.time.advanceSeconds(1);
        try (DatagramSocket browser = browser("127.0.2.1")) {
            send(browser, new byte[0]);
            send(browser, new byte[2000]);
            for (int i = 0; i < 3; i++) {
                send(browser, MasterMessage.LIST_REQUEST.encode());
            }
            send(browser, MasterMessage.PING.encode());
            assertThat(MasterReplies.decodeList(receive(browser)).orElseThrow())
                    .containsExactlyInAnyOrder(
                            mock.address, IpAddresses.parse("192.0.2.1:2").orElseThrow());
            assertThat(receive(browser)).isEqualTo(MasterReplies.ack());
        }
    }

    @Test
    void listsStopWhenAnAddressHasHadItsBudget() throws IOException {
        RIG.time.advanceSeconds(1);
        int sent = lists("sent");
        int refused = lists("over-budget");
        int handled = lists("sent") + lists("over-budget") + lists("repeat");
        for (int i = 1; i <= 700; i++) {
            try (DatagramSocket browser = browser("127.0.3.1")) {
                send(browser, MasterMessage.LIST_REQUEST.encode());
            }
            int expected = handled + i;
            if (i % 50 == 0) {
                eventually(() -> assertThat(lists("sent") + lists("over-budget") + lists("repeat"))
                        .isEqualTo(expected));
            }
        }
        assertThat(lists("sent") - sent).isEqualTo(300_000 / 512);
        assertThat(lists("over-budget")).isGreaterThan(refused);
    }

    private static int lists(String outcome) {
        return counted("rejoin.quakeworld.lists", "outcome", outcome);
    }
}
