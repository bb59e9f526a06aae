package dev.rejoin.cli.serve;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.api.Subscription;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.TaskScheduler;

/** Starts the embedded PostgreSQL again when it has ended, as it does when its write-ahead log meets a full disk. */
final class DatabaseRestarter implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(DatabaseRestarter.class);
    private static final Duration PERIOD = Duration.ofSeconds(2);

    /** Recovery ends with a checkpoint, which may need a new segment of 16 MB. */
    private static final int MEGABYTES_TO_START = 20;

    private static final int MEGABYTES_TO_CREATE = 200;

    private final Path home;
    private final Path data;
    private final List<String> startCommand;
    private final Subscription job;
    private boolean down;
    private boolean closed;

    /** Call it while PostgreSQL runs. */
    DatabaseRestarter(Path home, TaskScheduler scheduler) {
        this.home = home;
        this.data = home.resolve("data");
        this.startCommand = startCommand(data);
        this.job = Subscription.of(scheduler.scheduleWithFixedDelay(this::check, PERIOD));
    }

    /** PostgreSQL could not say so itself, as its log is on the same disk. */
    static void requireRoom(Path home, boolean firstStart) {
        int needed = firstStart ? MEGABYTES_TO_CREATE : MEGABYTES_TO_START;
        long free = megabytesFree(home);
        if (free < needed) {
            throw new CommandException("The disk of %s is full: %d MB are free, and the database needs %d MB to start."
                    .formatted(home.getParent(), free, needed));
        }
    }

    /** Waits for a start that is under way, so that whoever stops PostgreSQL next finds it. */
    @Override
    public synchronized void close() {
        closed = true;
        job.stop();
    }

    private synchronized void check() {
        if (closed || !isKnownToBeDown()) {
            return;
        }
        if (!down) {
            down = true;
            log.warn(
                    "PostgreSQL has stopped, with {} MB free on its disk. It is started again as soon as it can be. See {}",
                    megabytesFree(home),
                    home.resolve("postgres.log"));
        }
        if (start()) {
            down = false;
            log.info("PostgreSQL runs again.");
        }
    }

    /** Clears away what a server that has ended has left. */
    private boolean isKnownToBeDown() {
        try {
            Optional<Postmaster> named = Postmaster.namedIn(data);
            if (named.isPresent()) {
                if (named.get().runs()) {
                    return false;
                }
                named.get().removeMisleadingPidFile();
            }
            return true;
        } catch (IOException e) {
            log.debug("Cannot tell whether PostgreSQL runs", e);
            return false;
        }
    }

    private boolean start() {
        try {
            Process starter = new ProcessBuilder(startCommand)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(
                            home.resolve("postgres.log").toFile()))
                    .start();
            return starter.onExit().join().exitValue() == 0;
        } catch (IOException e) {
            log.debug("PostgreSQL cannot be started", e);
            return false;
        }
    }

    /** The same program, port and options. Read now, as a start on a full disk leaves this file empty. */
    private static List<String> startCommand(Path data) {
        String line;
        try {
            line = Files.readString(data.resolve("postmaster.opts")).strip();
        } catch (IOException e) {
            throw CommandException.of("read how the embedded PostgreSQL was started", e);
        }
        int options = line.indexOf(" \"");
        List<String> command = new ArrayList<>();
        if (System.getProperty("user.name").equals("root")
                && System.getProperty("os.name").equals("Linux")) {
            // PostgreSQL refuses to run as root, so the first start is made in this way too.
            command.addAll(List.of("unshare", "-U"));
        }
        Path control = Path.of(line.substring(0, options)).resolveSibling("pg_ctl");
        command.addAll(List.of(control.toString(), "start", "-D", data.toString(), "-t", "600"));
        // A shell reads these, so the folder's name is left out of them.
        command.addAll(List.of("-o", line.substring(options).replace("\"-D\" \"" + data + "\"", "")));
        return command;
    }

    private static long megabytesFree(Path folder) {
        return folder.toFile().getUsableSpace() / 1_000_000;
    }
}
