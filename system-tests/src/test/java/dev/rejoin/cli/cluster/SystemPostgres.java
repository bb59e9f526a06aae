package dev.rejoin.cli.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.cli.ChildProcess;
import dev.rejoin.testkit.FreePorts;
import dev.rejoin.testkit.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The machine's own PostgreSQL, with its default settings, on a free loopback port. */
public final class SystemPostgres {
    static final String PASSWORD = "not-for-the-log-either";

    private final Path programs;
    private final Path folder;
    private final int port = FreePorts.next();

    SystemPostgres(Path folder) throws IOException {
        this.folder = folder;
        File[] versions = requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        programs = Programs.require(
                        "pg_ctl",
                        Stream.of(versions).map(version -> version + "/bin").toArray(String[]::new))
                .getParent();
        Files.writeString(folder.resolve("password"), PASSWORD);
        run(
                "initdb",
                "-D",
                "postgres",
                "-U",
                "rejoin",
                "-A",
                "scram-sha-256",
                "--pwfile=password",
                "--no-sync",
                "--no-locale");
        Files.writeString(folder.resolve("postgres/postgresql.auto.conf"), """
                listen_addresses = '127.0.0.1'
                port = %d
                unix_socket_directories = ''
                log_statement = ddl
                log_line_prefix = '%%d '
                """.formatted(port));
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=rejoin";
    }

    public void start() {
        if (!isRunning()) {
            run("pg_ctl", "start", "-D", "postgres", "-l", "postgres.log");
        }
    }

    /** As in a crash: the next start recovers from the write-ahead log. */
    public void stop() {
        if (isRunning()) {
            run("pg_ctl", "stop", "-D", "postgres", "-m", "immediate");
        }
    }

    /** It has each statement that changed a schema, after the name of its database. */
    String log() throws IOException {
        return Files.readString(folder.resolve("postgres.log"));
    }

    private boolean isRunning() {
        return Files.exists(folder.resolve("postgres/postmaster.pid"));
    }

    private void run(String program, String... arguments) {
        // PostgreSQL refuses root, who is nobody in a user namespace.
        List<String> command =
                new ArrayList<>(System.getProperty("user.name").equals("root") ? List.of("unshare", "-U") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        new ChildProcess(folder, Map.of(), command).expectExit(0);
    }
}
