package dev.rejoin.cli.demo;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Prints a demo's steps, and stops it where the service does something else than it should. */
final class Narrator {
    private final PrintWriter out;
    private int step;

    Narrator(PrintWriter out) {
        this.out = out;
    }

    void step(String title) {
        out.println();
        out.println(++step + ". " + title);
    }

    void say(String line) {
        out.println("   " + Terminal.plain(line));
    }

    void expect(boolean holds, String what) {
        if (!holds) {
            throw new CommandException(currentStep() + " failed: expected " + what + ".");
        }
    }

    String currentStep() {
        return "Step " + step;
    }

    /** A look that takes a socket. */
    @FunctionalInterface
    interface Reading<T> {
        Optional<T> read() throws IOException;
    }

    <T> T eventuallyReads(String what, Reading<T> reading) throws IOException {
        try {
            return eventually(what, () -> {
                try {
                    return reading.read();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Open lists may be a second old. */
    <T> T eventually(String what, Supplier<Optional<T>> look) {
        for (int tries = 0; tries < 150; tries++) {
            Optional<T> found = look.get();
            if (found.isPresent()) {
                return found.get();
            }
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
        throw new CommandException(currentStep() + " failed: expected " + what + " within 15 s.");
    }
}
