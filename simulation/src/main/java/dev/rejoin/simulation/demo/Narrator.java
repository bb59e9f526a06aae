package dev.rejoin.simulation.demo;

import dev.rejoin.simulation.SimulationException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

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

    /** One that takes a socket may throw. */
    @FunctionalInterface
    interface Lookup<T, E extends Exception> {
        Optional<T> get() throws E;
    }

    /** Open lists may be a second old. */
    <T, E extends Exception> T eventually(String what, Lookup<T, E> lookup) throws E {
        for (int tries = 0; tries < 150; tries++) {
            Optional<T> found = lookup.get();
            if (found.isPresent()) {
                return found.get();
            }
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
        throw new SimulationException(currentStep() + " failed: expected " + what + " within 15 s.");
    }
}
