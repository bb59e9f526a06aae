package dev.rejoin.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** The machine's own redis-server, on a free loopback port and behind a password. */
public final class TestRedis implements AutoCloseable {
    public static final String PASSWORD = "not-for-the-log";

    private final Path server = Programs.require("redis-server");
    private final Path cli = Programs.require("redis-cli");
    private final int port = FreePorts.next();
    private final Path folder;
    private Process process;

    /** It is not started yet. */
    public TestRedis(Path folder) {
        this.folder = folder;
    }

    public String url() {
        return "redis://:" + PASSWORD + "@127.0.0.1:" + port;
    }

    public int port() {
        return port;
    }

    /** It comes up empty, unless {@code SAVE} was called in an earlier run. */
    public TestRedis start(String... options) {
        process = launch(Stream.concat(
                Stream.of(
                        server.toString(),
                        "--bind",
                        "127.0.0.1",
                        "--port",
                        "" + port,
                        "--save",
                        "",
                        "--requirepass",
                        PASSWORD,
                        "--logfile",
                        "redis.log"),
                Stream.of(options)));
        await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(30))
                .until(() -> call("PING").equals("PONG"));
        return this;
    }

    public boolean isRunning() {
        return process != null && process.isAlive();
    }

    /** What redis-cli prints for a command. */
    public String call(String... command) {
        Process client = launch(Stream.concat(
                Stream.of(cli.toString(), "-h", "127.0.0.1", "-p", "" + port, "-a", PASSWORD, "--no-auth-warning"),
                Stream.of(command)));
        try (InputStream output = client.getInputStream()) {
            return new String(output.readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Kills it. It can be started again. */
    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    private Process launch(Stream<String> command) {
        try {
            return new ProcessBuilder(command.toList())
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
