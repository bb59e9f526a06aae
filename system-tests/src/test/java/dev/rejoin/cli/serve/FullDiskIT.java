package dev.rejoin.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import dev.rejoin.cli.ChildProcess;
import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.cli.Jars;
import dev.rejoin.contracts.api.Ids;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Programs;
import dev.rejoin.testkit.Reply;
import dev.rejoin.testkit.TestGames;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code serve} with its data on a small disk, which is mounted where only it sees it. */
class FullDiskIT {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @TempDir
    Path folder;

    private final List<String> acknowledged = new ArrayList<>();

    @BeforeEach
    void prepare() throws IOException {
        Files.createDirectory(folder.resolve("disk"));
        Files.writeString(
                Files.createDirectory(folder.resolve("games")).resolve("thug2.yaml"),
                TestGames.shippedFile("thug2").replace("inbox: 20", "inbox: 1000"));
        Process mount = new ProcessBuilder(onDisk("1m", List.of("true")))
                .directory(folder.toFile())
                .start();
        Programs.assume(mount.onExit().join().exitValue() == 0, "Mounting a tmpfs needs root");
    }

    @Test
    void aStartWithoutRoomSaysSoInOneLine() {
        assertThat(serve("1m").expectExit(1).lines().filter(line -> !line.endsWith("...")))
                .singleElement()
                .asString()
                .contains("is full", "needs 200 MB");
    }

    @Test
    void postgresComesBackWithAllThatWasAcknowledgedOnceThereIsRoom() throws Exception {
        try (ChildProcess serve = serve("400m")) {
            Http visitor = new Http(serve.awaitReady() + "/g/thug2");
            Path disk = Path.of("/proc", serve.awaitOutput("process (\\d+)"), "cwd", "disk");
            Http admin =
                    new Http(Files.readString(disk.resolve("data/admin-url")).strip());
            HttpPlayer host = HttpPlayer.signUp(visitor, "Host");
            HttpPlayer guest = HttpPlayer.signUp(visitor, "Guest");
            host.befriend(guest);
            host.http().put("/v1/rooms/europe/members/me").expect(204);
            assertThat(send(host, guest, Ids.random()).status()).isEqualTo(201);

            Map<String, String> database = EmbeddedDatabase.settingsOfRunning(disk.resolve("data"));
            // Connected first, as a full disk may let nobody in.
            try (Connection early = connect(database)) {
                fill(disk.resolve("ballast"));
                assertThat(send(host, guest, Ids.random()).status()).isIn(201, 503);
                useUpTheLog(() -> early);
            }
            await().atMost(PATIENCE).until(() -> {
                assertThat(send(host, guest, Ids.random()).status()).isIn(201, 503);
                useUpTheLog(() -> connect(database));
                return serve.output().contains("PostgreSQL has stopped, with 0 MB free");
            });
            String key = Ids.random();
            Reply refused = send(host, guest, key);
            refused.expectProblem(503, "unavailable", "database");
            assertThat(refused.header("Retry-After")).isEqualTo("1");
            assertThat(admin.get("/actuator/health").status()).isEqualTo(503);
            host.http()
                    .post("/v1/rooms/europe/chat", Map.of("text", "Still here"))
                    .expect(204);
            visitor.get("/v1/servers").expect(200);

            Files.delete(disk.resolve("ballast"));
            await().atMost(PATIENCE).until(() -> send(host, guest, key).status() == 201);
            assertThat(guest.http().get("/v1/messages?limit=1000").items())
                    .extracting(message -> message.get("text").asString())
                    .containsAll(acknowledged)
                    .doesNotHaveDuplicates();
            await().atMost(PATIENCE).until(() -> guest.events().toString().contains(key));
            assertThat(serve.output()).doesNotContain(" ERROR ");
        }
    }

    private Reply send(HttpPlayer from, HttpPlayer to, String key) {
        Reply reply = from.http().with("Idempotency-Key", key).post("/v1/messages", Map.of("to", to.id(), "text", key));
        if (reply.status() == 201) {
            acknowledged.add(key);
        }
        return reply;
    }

    private static void fill(Path ballast) {
        assertThatIOException().isThrownBy(() -> {
            try (OutputStream out = Files.newOutputStream(ballast)) {
                for (int megabyte = 0; megabyte <= 400; megabyte++) {
                    out.write(new byte[1 << 20]);
                }
            }
        });
    }

    /** Players would take hours to reach the end of the log's last segment. */
    private static void useUpTheLog(Callable<Connection> connecting) throws Exception {
        try (Connection connection = connecting.call();
                Statement statement = connection.createStatement()) {
            for (int megabytes = 0; megabytes < 400; megabytes += 8) {
                statement.execute("SELECT pg_logical_emit_message(true, 'filler', repeat('x', 8000000))");
            }
        } catch (SQLException expected) {
            // It has panicked.
        }
    }

    private static Connection connect(Map<String, String> database) throws SQLException {
        return DriverManager.getConnection(
                database.get("rejoin.db.url"), database.get("rejoin.db.username"), database.get("rejoin.db.password"));
    }

    private ChildProcess serve(String diskSize) {
        List<String> serve = Jars.rejoin(
                "serve",
                "--data",
                "disk/data",
                "--games",
                "games",
                "--port",
                "0",
                "--set",
                "rejoin.limits.exempt=127.0.0.1");
        return new ChildProcess(folder, Map.of(), onDisk(diskSize, serve));
    }

    private static List<String> onDisk(String size, List<String> command) {
        String script = "mount -t tmpfs -o size=" + size + " tmpfs disk && echo process $$ ... && exec \"$@\"";
        return Stream.concat(
                        Stream.of(Programs.require("unshare").toString(), "--mount", "sh", "-c", script, "sh"),
                        command.stream())
                .toList();
    }
}
