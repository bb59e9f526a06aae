package dev.rejoin.testkit;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** One real PostgreSQL for a test JVM: in a container where Docker answers, else embedded. */
public final class TestPostgres {
    private static final AtomicInteger PREFIXES = new AtomicInteger();
    private static String url;

    private TestPostgres() {}

    /** With the user and the password in it. */
    public static synchronized String url() {
        if (url == null) {
            url = dockerAnswers() ? startContainer() : startEmbedded();
        }
        return url;
    }

    /** The settings of a deployment whose databases no other test shares. */
    public static Map<String, Object> settings() {
        return Map.of("rejoin.db.url", url(), "rejoin.db.prefix", "test" + PREFIXES.incrementAndGet() + "_");
    }

    /** Looks for a sign of Docker first, as asking Testcontainers takes seconds where there is none. */
    private static boolean dockerAnswers() {
        boolean configured = System.getenv("DOCKER_HOST") != null || Files.exists(Path.of("/var/run/docker.sock"));
        return configured && DockerClientFactory.instance().isDockerAvailable();
    }

    private static String startContainer() {
        PostgreSQLContainer container = new PostgreSQLContainer("postgres:17");
        container.start();
        return "jdbc:postgresql://%s:%d/%s?user=%s&password=%s"
                .formatted(
                        container.getHost(),
                        container.getFirstMappedPort(),
                        container.getDatabaseName(),
                        container.getUsername(),
                        container.getPassword());
    }

    /** In memory where there is room: making and deleting a database for each test is slow on some disks. */
    private static Path dataFolder() throws IOException {
        Path memory = Path.of("/dev/shm");
        boolean fits = Files.isWritable(memory) && memory.toFile().getUsableSpace() > 6L << 30;
        return fits ? Files.createTempDirectory(memory, "rejoin-test") : Files.createTempDirectory("rejoin-test");
    }

    private static String startEmbedded() {
        try {
            return EmbeddedPostgres.builder()
                    .setDataDirectory(dataFolder())
                    .setServerConfig("max_wal_size", "128MB")
                    .setPGStartupWait(Duration.ofSeconds(60))
                    .start()
                    .getJdbcUrl("postgres", "postgres");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
