package dev.rejoin.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.cli.Deployment;
import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.GpError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class GameSpyStepsTest {
    private static final List<WellKnownPort> PORTS = Stream.of(WellKnownPort.values())
            .filter(port -> port.id().startsWith("gamespy"))
            .toList();
    private final MockGateway mock = new MockGateway(null);
    private Duration timeout = Duration.ofSeconds(30);

    GameSpyStepsTest() throws IOException {}

    @AfterEach
    void stop() {
        mock.close();
    }

    @Test
    void everyPortOfARealGameAnswersAndNothingIsLeftBehind() {
        String game = Deployment.newGame();
        await().atMost(Duration.ofSeconds(60)).untilAsserted(() -> {
            Map<String, Finding> found = examine(Deployment.instance().url() + "/g/" + game);
            assertThat(found)
                    .containsOnlyKeys(PORTS.stream().map(WellKnownPort::id).toList());
            // The ports of a test are not those that games ask at.
            PORTS.forEach(port -> assertThat(found.get(port.id()).toString())
                    .contains("WARN", "Games ask only at " + port.byDefault()));
        });
        assertThat(Deployment.visitor(game).get("/v1/servers").expect(200).path("items"))
                .isEmpty();
        assertThat(HttpPlayer.signUp(Deployment.visitor(game), "First").id()).isOne();
        assertThat(examine(Deployment.instance().url() + "/g/quakeworld")).isEmpty();
    }

    @Test
    void aBuiltInTitleIsAskedForAsItAsksItself() throws IOException {
        Map<String, Finding> thug = examine(Deployment.instance().url() + "/g/thug1");
        assertThat(thug).doesNotContainKeys("gamespy-list-v1", "gamespy-keys");
        assertThat(thug.toString()).doesNotContain("FAIL");
        assertThat(thug.get("gamespy-web").seen()).contains("would accept", "www.thugonline.com");
        assertThat(thug.get("gamespy-reporting").seen()).contains("thps5ps2", "thps5pc");

        String game = Deployment.newGame();
        String url = Deployment.instance().url() + "/g/" + game;
        String file = "id: %s\nname: N\ngamespy: {titles: [{gamename: vietcong, key: %s}, {gamename: fear, key: %s}]}";
        Files.writeString(Deployment.fileOf(game), file.formatted(game, "bq98mE", "n3V8cj"));
        await().untilAsserted(() -> assertThat(examine(url))
                .containsOnlyKeys("gamespy-reporting", "gamespy-list-v1", "gamespy-browsing", "gamespy-keys"));
        assertThat(examine(url).toString()).contains("enctype 2").doesNotContain("FAIL");

        Files.writeString(Deployment.fileOf(game), file.formatted(game, "bq98me", "n3VBcj"));
        await().untilAsserted(() ->
                assertThat(examine(url).toString()).contains("that vietcong can read", "that fear can read"));

        Files.writeString(
                Deployment.fileOf(game),
                "id: " + game + "\nname: N\ngamespy: {titles: [{gamename: ccgenzh, key: D6s9k3}]}");
        await().untilAsserted(() -> assertThat(examine(url)).containsKey("gamespy-web"));
        assertThat(examine(url).get("gamespy-web").toString()).contains("FAIL", "List servserv.generals.ea.com");
    }

    @Test
    void aServiceThatLacksTheGamenameSaysSo() {
        JsonNode ports = Deployment.visitor(Deployment.newGame())
                .get("/v1/game")
                .expect(200)
                .path("ports");
        Map<String, Finding> found = examine(port -> ports.path(port.id()).asInt());
        for (WellKnownPort port : List.of(
                WellKnownPort.GAMESPY_REPORTING,
                WellKnownPort.GAMESPY_LIST_V1,
                WellKnownPort.GAMESPY_BROWSING,
                WellKnownPort.GAMESPY_CHAT,
                WellKnownPort.GAMESPY_PROFILES,
                WellKnownPort.GAMESPY_SEARCH)) {
            assertThat(found.get(port.id()).toString()).contains("FAIL", "rejoin.games");
        }
    }

    @Test
    void aPortIsOffOrSilent() throws IOException {
        assertThat(examine(port -> 0).values())
                .hasSameSizeAs(PORTS)
                .allSatisfy(found -> assertThat(found.toString()).contains("WARN", "meant to be off"));
        try (ServerSocket tcp = new ServerSocket(0, 20, InetAddress.getLoopbackAddress());
                DatagramSocket udp = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            List<DoctorStep> steps = steps(mocked(
                    port -> port.transport() == WellKnownPort.Transport.TCP ? tcp.getLocalPort() : udp.getLocalPort()));
            timeout = Duration.ofMillis(100);
            assertThat(take(steps, "http://127.0.0.1:" + mock.port()))
                    .hasSameSizeAs(PORTS)
                    .allSatisfy((id, found) ->
                            assertThat(found.toString()).contains("FAIL", "does not answer", "rejoin.ports." + id));
        }
    }

    @Test
    void anotherProgramIsNotTakenForOurs() throws IOException {
        try (ServerSocket tcp = new ServerSocket(0, 20, InetAddress.getLoopbackAddress());
                DatagramSocket udp = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            untilClosed(
                    () -> {
                        try (Socket socket = tcp.accept()) {
                            socket.getOutputStream()
                                    .write("SSH-2.0-Other\r\n".repeat(100).getBytes(UTF_8));
                            socket.shutdownOutput();
                            return socket.getInputStream().readAllBytes();
                        }
                    },
                    tcp::isClosed);
            untilClosed(
                    () -> {
                        DatagramPacket echo = new DatagramPacket(new byte[512], 512);
                        udp.receive(echo);
                        udp.send(echo);
                        return echo;
                    },
                    udp::isClosed);
            assertThat(examine(port -> port.transport() == WellKnownPort.Transport.TCP
                                    ? tcp.getLocalPort()
                                    : udp.getLocalPort())
                            .values())
                    .hasSameSizeAs(PORTS)
                    .allSatisfy(found -> assertThat(found.toString()).contains("FAIL", "another protocol"));
        }
    }

    @Test
    void aProfileServiceWithoutASealingKeyFails() throws IOException {
        try (ServerSocket tcp = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            untilClosed(
                    () -> {
                        try (Socket socket = tcp.accept()) {
                            socket.getOutputStream()
                                    .write(BackslashPairs.of("lc", "1")
                                            .with("challenge", "ABCDEFGHIJ")
                                            .with("id", 1)
                                            .message());
                            socket.getOutputStream()
                                    .write(GpError.LOGIN
                                            .fatal(
                                                    "GameSpy logins are off here: the operator has not set rejoin.sealing-keys.")
                                            .message());
                            return socket.getInputStream().readAllBytes();
                        }
                    },
                    tcp::isClosed);
            assertThat(examine(port -> port == WellKnownPort.GAMESPY_PROFILES ? tcp.getLocalPort() : 0)
                            .get("gamespy-profiles")
                            .toString())
                    .contains("FAIL", "Set rejoin.sealing-keys");
        }
    }

    private static void untilClosed(Callable<?> serve, java.util.function.BooleanSupplier closed) {
        new Thread(() -> {
                    while (!closed.getAsBoolean()) {
                        new java.util.concurrent.FutureTask<>(serve).run();
                    }
                })
                .start();
    }

    private String mocked(java.util.function.ToIntFunction<WellKnownPort> numbers) {
        mock.answer(
                "game",
                200,
                PORTS.stream()
                        .map(port -> "'" + port.id() + "':" + numbers.applyAsInt(port))
                        .collect(Collectors.joining(
                                ",", "{'gamespyHostnames':['absent.available.gamespy.com'],'ports':{", "}}")));
        return "http://127.0.0.1:" + mock.port();
    }

    private Map<String, Finding> examine(java.util.function.ToIntFunction<WellKnownPort> numbers) {
        return examine(mocked(numbers));
    }

    private Map<String, Finding> examine(String url) {
        return take(steps(url), url);
    }

    private List<DoctorStep> steps(String url) {
        return GameSpySteps.of(walk(url));
    }

    private Map<String, Finding> take(List<DoctorStep> steps, String url) {
        Map<String, Finding> found = new LinkedHashMap<>();
        for (DoctorStep step : steps) {
            try {
                found.put(step.name(), step.check().of(walk(url)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return found;
    }

    private Examination walk(String url) {
        DoctorEnvironment system = DoctorEnvironment.system();
        Examination examination = new Examination(
                URI.create(url), new DoctorEnvironment(system.resolver(), system.tls(), system.clock(), timeout));
        examination.addresses.add(InetAddress.getLoopbackAddress());
        return examination;
    }
}
