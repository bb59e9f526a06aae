package dev.rejoin.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.postgresql.Driver;

/** The machine's own PgBouncer in transaction mode, in front of {@link TestPostgres}. */
public final class TestPgBouncer implements AutoCloseable {
    private final int port = FreePorts.next();
    private final Process process;

    public TestPgBouncer(Path folder) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Programs.require("pgbouncer", "/usr/sbin").toString()));
        if (System.getProperty("user.name").equals("root")) {
            // It refuses to run as root.
            command.addAll(0, List.of("unshare", "-U"));
        }
        Properties server = Driver.parseURL(TestPostgres.url(), null);
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                * = host=127.0.0.1 port=%s user=%s password=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                server_round_robin = 1
                """.formatted(
                        server.getProperty("PGPORT"),
                        server.getProperty("user"),
                        server.getProperty("password", "none"),
                        port));
        command.add(settings.toString());
        Path log = folder.resolve("pgbouncer.log");
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(log).content().contains("process up"));
    }

    public String url() {
        return TestPostgres.url().replaceFirst("//[^/]+/", "//127.0.0.1:" + port + "/");
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
