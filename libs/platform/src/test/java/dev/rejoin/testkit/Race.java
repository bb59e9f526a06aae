package dev.rejoin.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Starts calls at the same moment. */
public final class Race {
    private Race() {}

    /** The results are in the order of the runners' numbers, from 0. */
    public static <T> List<T> run(int runners, IntFunction<T> call) {
        ExecutorService threads = Executors.newFixedThreadPool(runners);
        CyclicBarrier start = new CyclicBarrier(runners);
        try {
            List<T> results = new ArrayList<>();
            List<Callable<T>> calls = IntStream.range(0, runners)
                    .<Callable<T>>mapToObj(runner -> () -> {
                        start.await();
                        return call.apply(runner);
                    })
                    .toList();
            for (Future<T> result : threads.invokeAll(calls)) {
                results.add(result.get());
            }
            return results;
        } catch (InterruptedException | ExecutionException e) {
            throw new AssertionError(e);
        } finally {
            threads.shutdownNow();
        }
    }
}
