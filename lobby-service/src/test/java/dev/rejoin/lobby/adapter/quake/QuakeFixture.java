package dev.rejoin.lobby.adapter.quake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameFileReader;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.lobby.LobbyApplication;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.ServiceRig;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.quake.MasterMessage;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;

/** One lobby for all the tests, and for each test a new game behind the master port. */
abstract class QuakeFixture {
    static final ServiceRig RIG =
            new ServiceRig(App.LOBBY, LobbyApplication.class, Map.of("rejoin.limits.servers-per-address", 10));

    final Game game =
            RIG.add(TestGames.withBody(TestGames.shippedFile("quakeworld").replaceFirst("(?m)^id: .*$", "")));
    final Http visitor = RIG.visitor(game);
    MockServers mocks;

    @BeforeEach
    void openMocks() throws IOException {
        mocks = new MockServers();
    }

    @AfterEach
    void giveUpThePort() throws IOException {
        mocks.close();
        RIG.add(GameFileReader.parse("retired.yaml", ("id: " + game.id() + "\nname: Retired").getBytes(UTF_8)));
        RIG.time.advanceSeconds(10);
    }

    static InetSocketAddress master() {
        return masterOf(RIG.bean(SocketListeners.class));
    }

    static InetSocketAddress masterOf(SocketListeners listeners) {
        return IpAddresses.parse("127.0.0.1:" + listeners.numberOf(WellKnownPort.QUAKEWORLD_MASTER))
                .orElseThrow();
    }

    static void eventually(org.awaitility.core.ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(30))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .untilAsserted(assertion);
    }

    static DatagramSocket browser(String ip) throws IOException {
        DatagramSocket socket = new DatagramSocket(0, IpAddresses.parseIp(ip).orElseThrow());
        socket.connect(master());
        socket.setSoTimeout(10_000);
        return socket;
    }

    static void send(DatagramSocket socket, byte[] bytes) throws IOException {
        socket.send(new DatagramPacket(bytes, bytes.length));
    }

    static byte[] receive(DatagramSocket socket) throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[8192], 8192);
        socket.receive(packet);
        return Arrays.copyOf(packet.getData(), packet.getLength());
    }

    /** Reports a new server, and waits until it is listed. */
    MockServers.Mock listedMock(String ip) throws IOException {
        MockServers.Mock mock = mocks.open(ip);
        afterAnswer(() -> mock.send(MasterMessage.HEARTBEAT, master()));
        return mock;
    }

    /** Does something that leads to a status request, and waits until the master has dealt with the answer. */
    void afterAnswer(Step step) throws IOException {
        int before = statuses("answered");
        step.run();
        eventually(() -> assertThat(statuses("answered")).isGreaterThan(before));
    }

    /** Passes to the next poll of a server that answers, and no further, so that the poll cannot time out. */
    void nextPoll() throws IOException {
        afterAnswer(() ->
                RIG.time.advance(Duration.between(RIG.time.instant(), contact().dueAt())));
    }

    /** The same for a silent server. */
    void missPoll() {
        int before = statuses("silent");
        RIG.time.advance(Duration.between(RIG.time.instant(), contact().dueAt()).plusSeconds(4));
        eventually(() -> assertThat(statuses("silent")).isGreaterThan(before));
    }

    List<LiveTable.Entry<KnownServer>> contacts() {
        return RIG.bean(LiveTables.class)
                .lasting("quakeworld-contacts", KnownServer.class)
                .list(game);
    }

    KnownServer contact() {
        return contacts().get(0).value();
    }

    int statuses(String outcome) {
        return counted("rejoin.quakeworld.statuses", "game", game.id(), "outcome", outcome);
    }

    static int counted(String name, String... tags) {
        return (int) RIG.bean(MeterRegistry.class).counter(name, tags).count();
    }

    List<JsonNode> servers() {
        return visitor.get("/v1/servers").items();
    }

    List<String> verdicts(String ip) {
        return visitor.with(InternalHeaders.ADDRESS, ip)
                .get("/v1/diagnosis")
                .expect(200)
                .get("servers")
                .valueStream()
                .map(server -> server.get("verdict").asString())
                .toList();
    }

    interface Step {
        void run() throws IOException;
    }
}
