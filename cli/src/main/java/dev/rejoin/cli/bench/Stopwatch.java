package dev.rejoin.cli.bench;

import dev.rejoin.platform.time.Running;
import java.time.Duration;
import java.util.function.Consumer;

/** Measures a load: it lets the JVM warm to it, and then sets its operations against the CPU time of the instance. */
final class Stopwatch {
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

    /** Stops the load afterwards. Errors count from its start to its end. */
    void measure(String work, Running load, Duration warmUp, Duration length) {
        loop.waitFor(warmUp);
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
