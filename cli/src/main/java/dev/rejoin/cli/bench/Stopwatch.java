package dev.rejoin.cli.bench;

import dev.rejoin.platform.time.Running;
import java.time.Duration;
import java.util.function.Consumer;

/** Measures a load: it lets the JVM warm to it, and then sets its operations against the CPU time of the instance. */
final class Stopwatch {
    private static final Duration GLANCE = Duration.ofSeconds(4);
    private static final double SETTLED_CORES = 0.03;

    private final Loop loop;
    private final Tally tally;
    private final Usage usage;
    private final Consumer<Figure> report;

    Stopwatch(Loop loop, Tally tally, Usage usage, Consumer<Figure> report) {
        this.loop = loop;
        this.tally = tally;
        this.usage = usage;
        this.report = report;
    }

    /** Waits until the JVM has compiled what the load runs, as it has on any server that has been up for a while. */
    void settle(Duration atMost) {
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
        double cpuBefore = usage.cpuSeconds();
        tally.restart();
        long startedAt = System.nanoTime();
        loop.waitFor(length);
        double seconds = (System.nanoTime() - startedAt) / 1e9;
        return tally.take(work, seconds, usage.cpuSeconds() - cpuBefore).withMemory(usage.memoryBytes());
    }
}
