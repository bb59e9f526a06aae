package dev.rejoin.simulation.bench;

import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.CompletableFuture;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;

/** The operations of one load. */
final class OperationStats {
    private static final double NANOS_PER_MILLI = 1e6;

    private final Histogram nanos = new Histogram(3);
    private long errors;
    private @Nullable String firstError;

    /** @param dueAt when it should have begun, by {@link System#nanoTime}, so that a late start counts as waiting */
    synchronized void done(long dueAt) {
        nanos.recordValue(Math.max(0, System.nanoTime() - dueAt));
    }

    synchronized void failed(String cause) {
        errors++;
        firstError = requireNonNullElse(firstError, cause);
    }

    /** Counts an operation when it ends, well or badly. */
    CompletableFuture<?> follow(long dueAt, CompletableFuture<?> operation) {
        return operation.handle((result, failure) -> {
            if (failure == null) {
                done(dueAt);
            } else {
                failed(failure);
            }
            return true;
        });
    }

    /** For a call that is not itself an operation. */
    void countFailure(CompletableFuture<?> call) {
        Object unused = call.exceptionally(failure -> {
            failed(failure);
            return null;
        });
    }

    void failed(Throwable failure) {
        failed(String.valueOf(NestedExceptionUtils.getMostSpecificCause(failure).getMessage()));
    }

    /** Forgets the warm-up, but not its errors. */
    synchronized void restart() {
        nanos.reset();
    }

    /** As {@link #take}, where only the numbers of operations and errors are wanted. */
    BenchResult takeCounts() {
        return take("", 1, 0);
    }

    /** Gives what was counted since the last call. */
    synchronized BenchResult take(String work, double seconds, double cpuSeconds) {
        BenchResult benchResult = new BenchResult(
                work,
                BenchResult.rounded(seconds),
                nanos.getTotalCount(),
                cpuSeconds > 0 ? Math.round(nanos.getTotalCount() / cpuSeconds) : null,
                BenchResult.rounded(cpuSeconds / seconds),
                BenchResult.rounded(nanos.getValueAtPercentile(50) / NANOS_PER_MILLI),
                BenchResult.rounded(nanos.getValueAtPercentile(99) / NANOS_PER_MILLI),
                errors,
                firstError,
                0,
                null,
                null);
        nanos.reset();
        errors = 0;
        firstError = null;
        return benchResult;
    }
}
