package dev.rejoin.simulation.bench;

import dev.rejoin.contracts.api.Subscription;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** Measures a load: it lets the JVM warm to it, and then sets its operations against the CPU time of the instance. */
final class LoadMeter {
    private static final Duration SAMPLE_LENGTH = Duration.ofSeconds(4);
    private static final double SETTLED_CORES = 0.03;

    private final ClientEventLoop loop;
    private final OperationStats stats;
    private final InstanceUnderTest instance;
    private final Consumer<BenchResult> report;

    LoadMeter(ClientEventLoop loop, OperationStats stats, InstanceUnderTest instance, Consumer<BenchResult> report) {
        this.loop = loop;
        this.stats = stats;
        this.instance = instance;
        this.report = report;
    }

    static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }

    /** Waits until the JVM has compiled what the load runs, as it has on any server that has been up for a while. */
    void warmUp(Duration atMost) {
        ProcessUsage usage = instance.usage();
        long deadline = System.nanoTime() + atMost.toNanos();
        double compiled = usage.compilingSeconds();
        double before;
        do {
            before = compiled;
            loop.waitFor(atMost.compareTo(SAMPLE_LENGTH) < 0 ? atMost : SAMPLE_LENGTH);
            compiled = usage.compilingSeconds();
        } while (compiled - before > SETTLED_CORES * SAMPLE_LENGTH.toSeconds() && System.nanoTime() < deadline);
    }

    /** Stops the load afterwards. Errors count from its start to its end. */
    void measure(String work, Subscription load, Duration length) {
        BenchResult result = lap(work, length);
        load.stop();
        report.accept(result.withErrorsOf(stats.takeCounts()));
    }

    /** For a load that goes on. */
    BenchResult lap(String work, Duration length) {
        ProcessUsage usage = instance.usage();
        Map<String, Double> before = usage.cpuSecondsByPart();
        stats.restart();
        long startedAt = System.nanoTime();
        loop.waitFor(length);
        double seconds = secondsSince(startedAt);
        Map<String, Double> used = usage.cpuSecondsByPart();
        used.replaceAll((part, total) -> total - before.getOrDefault(part, 0.0));
        BenchResult result = stats.take(
                work,
                seconds,
                used.values().stream().mapToDouble(Double::doubleValue).sum());
        return result.withUsage(used, seconds, usage.memoryBytes());
    }
}
