package dev.rejoin.lobby.gamespy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.lobby.LobbyApplication;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameFile;
import dev.rejoin.platform.hop.Hop;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.ServiceRig;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.browse.FromBrowser;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import dev.rejoin.wire.gamespy.browse.ListReader;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;

/** Two replicas for all the tests. Each test has a game and a loopback address of its own. */
abstract class MasterFixture {
    static final int SERVERS_PER_ADDRESS = 10;
    static final ServiceRig RIG = new ServiceRig(
            App.LOBBY,
            LobbyApplication.class,
            Map.of(
                    "rejoin.limits.servers-per-address",
                    SERVERS_PER_ADDRESS,
                    "rejoin.limits.gamespy-messages-per-address",
                    "40/1m"));
    static final Listeners FIRST = RIG.bean(Listeners.class);
    static final ConfigurableApplicationContext SECOND_REPLICA = RIG.startReplica();
    static final Listeners SECOND = SECOND_REPLICA.getBean(Listeners.class);
    static final String KEY = "AdLWaZ";
    private static final AtomicInteger TESTS = new AtomicInteger();
    final Game game = RIG.add(copyOfThug2("master" + TESTS.incrementAndGet()));
    final String gamename = game.id() + "pc";
    final String network = "127.1" + TESTS.get() / 100 + "." + TESTS.get() % 100 + ".";
    final String ip = network + "1";
    final Http visitor = RIG.visitor(game);
    private final List<Closeable> opened = new ArrayList<>();

    @AfterEach
    void closeSockets() throws IOException {
        for (Closeable each : opened) {
            each.close();
        }
    }

    private static Game copyOfThug2(String id) {
        String file = TestGames.copyOfThug2(id);
        return GameFile.parse("test.yaml", file.getBytes(UTF_8));
    }

    static InetSocketAddress at(Listeners replica, Port port) {
        return Addresses.parse("127.0.0.1:" + replica.numberOf(port)).orElseThrow();
    }

    static void eventually(org.awaitility.core.ThrowingRunnable assertion) {
        await().pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(5)).untilAsserted(assertion);
    }

    static double dropped(Port port, String reason) {
        return RIG.bean(MeterRegistry.class)
                .counter("rejoin.dropped", "port", port.id(), "reason", reason)
                .count();
    }

    static List<String> names(List<ListEntry> entries) {
        return entries.stream().map(entry -> entry.keys().get("hostname")).toList();
    }

    MockHost socket(String from, Listeners replica) throws IOException {
        MockHost host = new MockHost(from, at(replica, Port.GAMESPY_REPORTING), gamename);
        opened.add(host);
        return host;
    }

    MockHost socket() throws IOException {
        return socket(ip, FIRST);
    }
    /** A listed host. Its keys are written with | in place of the backslash. */
    MockHost host(String keys) throws IOException {
        return socket().register(keys);
    }

    Socket connect(Listeners replica, Port port) throws IOException {
        Socket socket = new Socket();
        opened.add(socket);
        socket.bind(Addresses.parse(ip + ":0").orElseThrow());
        socket.connect(at(replica, port));
        socket.setSoTimeout(10_000);
        socket.setTcpNoDelay(true);
        return socket;
    }

    record Browsing(Socket socket, ListReader reader) {
        void send(FromBrowser message) throws IOException {
            socket.getOutputStream().write(message.encode());
        }

        ListEntry nextUpdate() throws IOException {
            return ((ListReader.Update) reader.next()).entry();
        }
    }

    Browsing browse(Listeners replica, FromBrowser.Query query) throws IOException {
        Socket socket = connect(replica, Port.GAMESPY_BROWSING);
        socket.getOutputStream().write(query.encode());
        return new Browsing(socket, ListReader.read(new BufferedInputStream(socket.getInputStream()), query, KEY));
    }

    FromBrowser.Query query(String filter, int options, String... fields) {
        return FromBrowser.Query.of(gamename, filter, List.of(fields), options);
    }

    List<ListEntry> list(String filter, String... fields) throws IOException {
        return browse(FIRST, query(filter, 0, fields)).reader().entries();
    }

    List<JsonNode> servers() {
        return visitor.get("/v1/servers").items();
    }

    List<String> verdicts() {
        return visitor.with(Hop.ADDRESS, ip)
                .get("/v1/diagnosis")
                .expect(200)
                .get("servers")
                .valueStream()
                .map(each -> each.get("verdict").asString())
                .toList();
    }

    void awaitOnSecond(int count) {
        eventually(() ->
                assertThat(SECOND_REPLICA.getBean(ServerList.class).all(game)).hasSize(count));
    }
}
