package dev.rejoin.simulation.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One line of the report. What does not apply to a work is null.
 *
 * @param cores the CPU time of Rejoin and its database, over the time that passed
 * @param memoryMb theirs, at the end
 * @param coresByPart the same as {@code cores}, for each process
 */
public record BenchResult(
        String work,
        double seconds,
        @Nullable Long operations,
        @Nullable Long perCpuSecond,
        @Nullable Double cores,
        @Nullable Double p50Ms,
        @Nullable Double p99Ms,
        long errors,
        @Nullable String firstError,
        long memoryMb,
        @Nullable Double kibPerPlayer,
        @Nullable Map<String, Double> coresByPart) {

    public static final String HEADING =
            line("work", "seconds", "per second", "per CPU-s", "cores", "p50 ms", "p99 ms", "errors", "MB");

    /** Itself and PostgreSQL, which are not worth a line of their own. */
    private static final int PARTS_OF_SERVE = 2;

    /** For a state rather than a load. */
    static BenchResult ofMemory(String work, double seconds, long bytes, @Nullable Double kibPerPlayer) {
        return new BenchResult(
                work, rounded(seconds), null, null, null, null, null, 0, null, megabytes(bytes), kibPerPlayer, null);
    }

    /** For an instance that is left alone. It takes so little that its cores need more digits. */
    static BenchResult ofRest(String work, double seconds, double cpuSeconds, long bytes) {
        double cores = Math.round(cpuSeconds / seconds * 10_000) / 10_000.0;
        return new BenchResult(work, seconds, null, null, cores, null, null, 0, null, megabytes(bytes), null, null);
    }

    static double rounded(double value) {
        return Math.round(value * 100) / 100.0;
    }

    static long megabytes(long bytes) {
        return Math.round(bytes / 1e6);
    }

    BenchResult withUsage(Map<String, Double> cpuSecondsByPart, double exactSeconds, long bytes) {
        Map<String, Double> parts = new TreeMap<>(cpuSecondsByPart);
        parts.replaceAll((part, used) -> Math.round(used / exactSeconds * 1000) / 1000.0);
        return new BenchResult(
                work,
                seconds,
                operations,
                perCpuSecond,
                cores,
                p50Ms,
                p99Ms,
                errors,
                firstError,
                megabytes(bytes),
                kibPerPlayer,
                parts);
    }

    BenchResult withErrorsOf(BenchResult more) {
        return new BenchResult(
                work,
                seconds,
                operations,
                perCpuSecond,
                cores,
                p50Ms,
                p99Ms,
                errors + more.errors,
                firstError != null ? firstError : more.firstError,
                memoryMb,
                kibPerPlayer,
                coresByPart);
    }

    /** For operations that ran beside others, so that the CPU time is not theirs. */
    BenchResult withoutCost(long megabytes) {
        return new BenchResult(
                work, seconds, operations, null, null, p50Ms, p99Ms, errors, firstError, megabytes, kibPerPlayer, null);
    }

    /** For operations that get no answer. */
    BenchResult withoutLatency() {
        return new BenchResult(
                work,
                seconds,
                operations,
                perCpuSecond,
                cores,
                null,
                null,
                errors,
                firstError,
                memoryMb,
                kibPerPlayer,
                coresByPart);
    }

    public List<String> lines() {
        Long perSecond = operations == null ? null : Math.round(operations / seconds);
        String figures = line(work, seconds, perSecond, perCpuSecond, cores, p50Ms, p99Ms, errors, memoryMb)
                + (kibPerPlayer == null ? "" : "  " + kibPerPlayer + " KiB a player");
        List<String> lines = new ArrayList<>(List.of(figures));
        if (coresByPart != null && coresByPart.size() > PARTS_OF_SERVE) {
            lines.add(coresByPart.entrySet().stream()
                    .map(part -> part.getKey() + " " + part.getValue())
                    .collect(Collectors.joining(", ", "  cores: ", "")));
        }
        if (firstError != null) {
            lines.add("  first error: " + firstError);
        }
        return lines;
    }

    private static String line(@Nullable Object... cells) {
        return "%-17s %8s %11s %10s %6s %8s %8s %7s %6s"
                .formatted(Arrays.stream(cells)
                        .map(cell -> cell == null ? "-" : cell)
                        .toArray());
    }
}
