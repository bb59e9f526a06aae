package dev.rejoin.cli.bench;

import dev.rejoin.platform.time.Running;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Measures a load: it lets the JVM warm to it, and then sets its operations against the CPU time of the instance. */
final class Stopwatch {
    private static final Duration GLANCE = Duration.ofSeconds(4);
    private static final double SETTLED_CORES = 0.03;

    private final Loop loop;
    private final Tally tally;
    private final Supplier<Usage> instance;
    private final Consumer<Figure> report;

    /** @param instance is asked each time, as setting up a work may start it anew */
    Stopwatch(Loop loop, Tally tally, Supplier<Usage> instance, Consumer<Figure> report) {
        this.loop = loop;
        this.tally = tally;
        this.instance = instance;
        this.report = report;
    }

    /** Waits until the JVM has compiled what the load runs, as it has on any server that has been up for a while. */
    void settle(Duration atMost) {
        Usage usage = instance.get();
        long deadline = System.nanoTime() + atMost.toNanos();
        double compiled = usage.compilingSeconds();
        double before;
        do {
            before = compiled;
            loop.waitFor(atMost.compareTo(GLANCE) < 0 ? atMost : GLANCE);
            compiled = usage.compilingSeconds();
        } while (compiled - before > SETTLED_CORES * GLANCE.toSeconds() && System.nanoTime() < deadline);
    }

    /** Stops the load afterwards. Errors count from its start to its end. */
    void measure(String work, Running load, Duration length) {
        Figure figure = lap(work, length);
        load.stop();
        report.accept(figure.withErrorsOf(tally.take(work, 1, 0)));
    }

    /** For a load that goes on. */
    Figure lap(String work, Duration length) {
        Usage usage = instance.get();
        double cpuBefore = usage.cpuSeconds();
        tally.restart();
        long startedAt = System.nanoTime();
        loop.waitFor(length);
        double seconds = (System.nanoTime() - startedAt) / 1e9;
        return tally.take(work, seconds, usage.cpuSeconds() - cpuBefore).withMemory(usage.memoryBytes());
    }
}
