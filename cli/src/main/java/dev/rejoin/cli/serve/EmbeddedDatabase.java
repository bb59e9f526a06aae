package dev.rejoin.cli.serve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.platform.file.PrivateFiles;
import dev.rejoin.platform.time.Threads;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.springframework.util.FileSystemUtils;

/** A PostgreSQL inside the data folder. The library is made for tests, so each default that loses data is overridden. */
public final class EmbeddedDatabase implements AutoCloseable {
    /** That of the programs in the jar. They open no other major version's data. */
    static final String MAJOR_VERSION = "17";

    private static final String PASSWORD = "postgres/password";
    /** Recovery after a crash counts towards this. */
    private static final Duration START_TIMEOUT = Duration.ofMinutes(10);

    private static final int STOP_SECONDS = 60;

    private final EmbeddedPostgres postgres;
    private final String password;
    private final Path pidFile;

    private EmbeddedDatabase(EmbeddedPostgres postgres, String password, Path pidFile) {
        this.pidFile = pidFile;
        this.postgres = postgres;
        this.password = password;
    }

    public static EmbeddedDatabase start(DataFolder folder) {
        Path home = folder.resolve("postgres");
        Path data = home.resolve("data");
        Path unfinished = home.resolve("first-start");
        Path log = home.resolve("postgres.log");
        try {
            PrivateFiles.createFolderIfMissing(home);
            stopOrphan(data);
            boolean firstStart = !Files.exists(data) || Files.exists(unfinished);
            DatabaseRestarter.requireRoom(home, firstStart);
            // Nothing has been stored until the first start is over, so one that was cut short is simply done again.
            if (firstStart) {
                Files.writeString(unfinished, "", StandardOpenOption.CREATE, StandardOpenOption.SYNC);
                FileSystemUtils.deleteRecursively(data);
            } else if (!Files.exists(folder.resolve(PASSWORD))) {
                throw new CommandException("The embedded database's password file " + folder.resolve(PASSWORD)
                        + " is missing. Put it back, or restore a backup into a new data folder.");
            } else {
                requireOwnVersion(data);
            }
            if (Files.exists(log)) {
                Files.move(log, home.resolve("postgres.log.1"), StandardCopyOption.REPLACE_EXISTING);
            }
            String password = folder.secret(PASSWORD);
            EmbeddedPostgres postgres = launch(configure(home, password, log), log);
            Files.deleteIfExists(unfinished);
            return new EmbeddedDatabase(postgres, password, data.resolve("postmaster.pid"));
        } catch (IOException e) {
            throw CommandException.of("start the embedded PostgreSQL", e);
        }
    }

    /** The settings that lead to this database. */
    public Map<String, String> settings() {
        return settings(Integer.toString(postgres.getPort()), password);
    }

    public static boolean existsIn(Path folder) {
        return Files.isDirectory(folder.resolve("postgres/data"));
    }

    /** The settings that lead to the database which another process runs in that data folder. */
    public static Map<String, String> settingsOfRunning(Path folder) {
        List<String> server = linesOf(folder.resolve("postgres/data/postmaster.pid"));
        if (server.size() < 4) {
            throw new CommandException("The rejoin that uses " + folder
                    + " runs no embedded database now. Give the --db that it was given, or wait until it is ready.");
        }
        try {
            return settings(
                    server.get(3).strip(),
                    Files.readString(folder.resolve(PASSWORD)).strip());
        } catch (IOException e) {
            throw CommandException.of("read the embedded database's password", e);
        }
    }

    private static Map<String, String> settings(String port, String password) {
        return Map.of(
                "rejoin.db.url",
                "jdbc:postgresql://127.0.0.1:" + port + "/postgres",
                "rejoin.db.username",
                "postgres",
                "rejoin.db.password",
                password);
    }

    @Override
    public void close() throws IOException {
        // On a full disk it may have ended by itself, which the library would log as an error.
        if (Files.exists(pidFile)) {
            checkpoint();
            postgres.close();
        }
    }

    /** The library gives a stop five seconds, which the first checkpoint of many new databases outlasts. */
    private void checkpoint() {
        Map<String, String> patience = Map.of("password", password, "socketTimeout", Integer.toString(STOP_SECONDS));
        try (Connection connection = postgres.getPostgresDatabase(patience).getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CHECKPOINT");
        } catch (SQLException e) {
            // Stopping makes one too, and reports whatever is wrong.
        }
    }

    private static void requireOwnVersion(Path data) throws IOException {
        String version =
                Files.readString(data.resolve("PG_VERSION"), ISO_8859_1).strip();
        if (!version.equals(MAJOR_VERSION)) {
            throw new CommandException(
                    "The embedded database in %s is of PostgreSQL %s, and this Rejoin has %s. Run 'rejoin backup' with the Rejoin that made it, and 'rejoin restore' into a new data folder with this one. Nothing was changed."
                            .formatted(data, InputChecks.quote(version), MAJOR_VERSION));
        }
    }

    private static EmbeddedPostgres.Builder configure(Path home, String password, Path log) {
        return EmbeddedPostgres.builder()
                .setDataDirectory(home.resolve("data"))
                .setCleanDataDirectory(false)
                .setRegisterShutdownHook(false)
                // It makes this folder world-writable; the one around it is private.
                .setOverrideWorkingDirectory(home.resolve("programs").toFile())

                // These reach initdb as flags, after the library's own "-A trust".
                .setLocaleConfig("auth", "scram-sha-256")
                .setLocaleConfig("pwfile", home.resolve("password").toString())
                .setLocaleConfig("locale", "C")
                .setConnectConfig("password", password)
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .setServerConfig("listen_addresses", "127.0.0.1")
                .setServerConfig("unix_socket_directories", "")
                .setServerConfig("max_connections", "100")
                .setServerConfig("log_checkpoints", "off")
                // The detail of a failed statement may hold a player's email.
                .setServerConfig("log_error_verbosity", "terse")
                .setPGStartupWait(START_TIMEOUT)
                .setOutputRedirector(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .setErrorRedirector(ProcessBuilder.Redirect.appendTo(log.toFile()));
    }

    /** The library would wait out its timeout for a server that has already given up. */
    private static EmbeddedPostgres launch(EmbeddedPostgres.Builder builder, Path log) throws IOException {
        FutureTask<EmbeddedPostgres> start = new FutureTask<>(builder::start);
        Threads.named("start-postgres").newThread(start).start();
        while (linesOf(log).stream().noneMatch(line -> line.startsWith("pg_ctl: could not start"))) {
            try {
                return start.get(250, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                // Time for another look at the log.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IOException("interrupted", e);
            } catch (ExecutionException e) {
                throw startFailure(log, requireNonNull(e.getCause()));
            }
        }
        start.cancel(true);
        throw startFailure(log, new IOException("it stopped"));
    }

    private static IOException startFailure(Path log, Throwable failure) {
        String cause = linesOf(log).stream()
                .filter(line -> line.matches("(?i).*(fatal|panic|error|unshare):.*"))
                .findFirst()
                .orElse(String.valueOf(failure.getMessage()));
        return new IOException(
                cause + ". See " + log + ". As root it needs user namespaces; --db uses a PostgreSQL of your own",
                failure);
    }

    private static List<String> linesOf(Path file) {
        try {
            return Files.readAllLines(file, ISO_8859_1);
        } catch (IOException e) {
            return List.of();
        }
    }

    /** PostgreSQL outlives a JVM that is killed. We hold the folder's lock, so one that runs here is such an orphan. */
    private static void stopOrphan(Path data) throws IOException {
        Postmaster orphan = Postmaster.namedIn(data).orElse(null);
        if (orphan == null) {
            return;
        }
        if (orphan.runs()) {
            ProcessHandle.of(orphan.pid()).ifPresent(ProcessHandle::destroy);
            awaitEnd(orphan);
        }
        orphan.removeMisleadingPidFile();
    }

    private static void awaitEnd(Postmaster orphan) throws IOException {
        // Not onExit(), which waits for ever where nothing reaps orphans, as in a container.
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(STOP_SECONDS);
        while (deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
            try {
                if (!orphan.runs()) {
                    return;
                }
            } catch (IOException e) {
                // It may be in the middle of ending, so the next look decides.
            }
        }
        throw new IOException("an earlier one (process " + orphan.pid() + ") does not stop");
    }
}
