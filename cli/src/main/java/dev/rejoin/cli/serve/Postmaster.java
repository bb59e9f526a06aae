package dev.rejoin.cli.serve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The process that a PostgreSQL folder's pid file names. A question that cannot be answered, as when open files have run
 * out, throws: taking the file from a server that runs would end it.
 */
record Postmaster(long pid, Path data) {
    private static final String PID_FILE = "postmaster.pid";

    static Optional<Postmaster> namedIn(Path data) throws IOException {
        try {
            return Files.readAllLines(data.resolve(PID_FILE), ISO_8859_1).stream()
                    .limit(1)
                    .filter(pid -> pid.matches("[0-9]{1,10}"))
                    .map(pid -> new Postmaster(Long.parseLong(pid), data))
                    .findFirst();
        } catch (NoSuchFileException stopped) {
            return Optional.empty();
        }
    }

    /** False for a zombie, and for whatever else has the number now. */
    boolean runs() throws IOException {
        Path process = Path.of("/proc", Long.toString(pid));
        if (!Files.isDirectory(Path.of("/proc/self"))) {
            return ProcessHandle.of(pid).filter(this::servesFolder).isPresent();
        }
        // Not ProcessHandle, which takes a process for gone when it cannot open a file.
        try {
            return isPostgres(Files.readSymbolicLink(process.resolve("exe")).toString())
                    && Files.isSameFile(process.resolve("cwd"), data);
        } catch (NoSuchFileException | AccessDeniedException goneOrAnotherUsers) {
            return false;
        }
    }

    /** PostgreSQL would take a zombie, or another process with the number, for a server that runs. */
    void removeMisleadingPidFile() throws IOException {
        if (ProcessHandle.of(pid).isPresent()) {
            Files.deleteIfExists(data.resolve(PID_FILE));
        }
    }

    private boolean servesFolder(ProcessHandle process) {
        ProcessHandle.Info info = process.info();
        return info.command().filter(Postmaster::isPostgres).isPresent()
                && info.commandLine()
                        .map(line -> line.contains(data.toString()))
                        .orElse(true);
    }

    private static boolean isPostgres(String program) {
        return program.matches(".*postgres(\\.exe| \\(deleted\\))?");
    }
}
