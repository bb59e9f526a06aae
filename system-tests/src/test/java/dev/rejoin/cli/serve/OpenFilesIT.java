package dev.rejoin.cli.serve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.cli.ChildProcess;
import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.cli.Jars;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenFilesIT {
    private static final int LIMIT = 2000;
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    @TempDir
    Path folder;

    @Test
    void clientsLeaveSomeAndTheDatabaseOutlastsHavingNone() throws IOException {
        String prlimit = Programs.require("prlimit").toString();
        List<String> command = Stream.concat(
                        Stream.of(prlimit, "--nofile=" + LIMIT), Jars.rejoin("serve", "--port", "0").stream())
                .toList();
        try (ChildProcess serve = new ChildProcess(folder, Map.of(), command)) {
            Http visitor = new Http(serve.awaitReady() + "/g/thug2");
            HttpPlayer player = HttpPlayer.signUp(visitor, "Player");

            whileIdlersHoldAllTheyCan(
                    visitor, () -> player.http().get("/v1/servers").expect(200));
            assertThat(serve.output()).doesNotContain("Too many open files", "cannot be read");

            setSoftLimit(prlimit, serve, 3);
            serve.awaitOutput("(games folder cannot be read)");
            await().during(Duration.ofMillis(2500)).until(() -> !serve.output().contains("PostgreSQL has stopped"));
            setSoftLimit(prlimit, serve, LIMIT);
            HttpPlayer.signUp(visitor, "Later");
        }
    }

    private static void whileIdlersHoldAllTheyCan(Http visitor, Runnable check) throws IOException {
        int chat = visitor.get("/v1/game")
                .expect(200)
                .get("ports")
                .get(WellKnownPort.GAMESPY_CHAT.id())
                .asInt();
        List<Socket> sockets = new ArrayList<>();
        try {
            for (int n = 0; n < LIMIT; n++) {
                InetAddress from = IpAddresses.parseIp("127.0.1." + (1 + n % 5)).orElseThrow();
                sockets.add(new Socket(LOOPBACK, chat, from, 0));
            }
            Socket last = sockets.get(LIMIT - 1);
            last.setSoTimeout(10_000);
            assertThat(last.getInputStream().read()).isEqualTo(-1);
            try (Socket newcomer =
                    new Socket(LOOPBACK, URI.create(visitor.base()).getPort())) {
                newcomer.setSoTimeout(10_000);
                assertThat(new String(newcomer.getInputStream().readAllBytes(), ISO_8859_1))
                        .contains(" 503 ", "open files");
            }
            check.run();
        } finally {
            for (Socket socket : sockets) {
                socket.close();
            }
        }
    }

    private void setSoftLimit(String prlimit, ChildProcess serve, int files) {
        try (ChildProcess change = new ChildProcess(
                folder, Map.of(), List.of(prlimit, "--pid=" + serve.pid(), "--nofile=" + files + ":"))) {
            change.expectExit(0);
        }
    }
}
