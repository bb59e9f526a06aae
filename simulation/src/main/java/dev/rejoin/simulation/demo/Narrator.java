package dev.rejoin.simulation.demo;

import dev.rejoin.simulation.SimulationException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Prints a demo's steps, and stops it where the service does something else than it should. */
public final class Narrator {
    private final Consumer<String> out;
    private int step;

    /** @param out takes each line, which may hold other players' text */
    public Narrator(Consumer<String> out) {
        this.out = out;
    }

    public void step(String title) {
        out.accept("");
        out.accept(++step + ". " + title);
    }

    public void say(String line) {
        out.accept("   " + line);
    }

    void expect(boolean holds, String what) {
        if (!holds) {
            throw new SimulationException(currentStep() + " failed: expected " + what + ".");
        }
    }

    public String currentStep() {
        return "Step " + step;
    }

    /** A look that takes a socket. */
    @FunctionalInterface
    interface Reading<T> {
        Optional<T> read() throws IOException;
    }

    <T> T awaitRead(String what, Reading<T> reading) throws IOException {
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
        throw new SimulationException(currentStep() + " failed: expected " + what + " within 15 s.");
    }
}
