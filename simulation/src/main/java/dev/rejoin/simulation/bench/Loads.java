package dev.rejoin.simulation.bench;

import dev.rejoin.contracts.api.Subscription;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The two ways of driving operations. A load runs on a {@link ClientEventLoop} until it is stopped. */
final class Loads {
    private static final int IN_FLIGHT = 16;

    private Loads() {}

    /** As fast as answers come, 16 at a time. The clients take turns, and none has two operations under way. */
    static Subscription flatOut(
            ClientEventLoop loop, OperationStats stats, int clients, IntFunction<CompletableFuture<?>> operation) {
        Deque<Integer> resting = IntStream.range(0, clients).boxed().collect(Collectors.toCollection(ArrayDeque::new));
        AtomicBoolean stopped = new AtomicBoolean();
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        Runnable next = new Runnable() {
            @Override
            public void run() {
                if (!stopped.get()) {
                    int client = resting.removeFirst();
                    Object unused = stats.follow(System.nanoTime(), operation.apply(client))
                            .thenRun(() -> {
                                resting.addLast(client);
                                run();
                            });
                } else if (resting.size() == clients) {
                    ended.complete(true);
                }
            }
        };
        loop.run(() -> IntStream.range(0, Math.min(IN_FLIGHT, clients)).forEach(lane -> next.run()));
        return () -> {
            stopped.set(true);
            loop.await(() -> ended);
        };
    }

    /** At random moments with a mean rate, however slow the answers are. Each is told when it was due. */
    static Subscription paced(ClientEventLoop loop, double perSecond, LongConsumer operation) {
        AtomicBoolean stopped = new AtomicBoolean();
        SplittableRandom random = new SplittableRandom(Double.doubleToLongBits(perSecond));
        loop.run(new Runnable() {
            private long dueAt = System.nanoTime();

            @Override
            public void run() {
                long now = System.nanoTime();
                while (!stopped.get() && dueAt <= now) {
                    operation.accept(dueAt);
                    dueAt += (long) (random.nextExponential() * 1e9 / perSecond);
                }
                if (!stopped.get()) {
                    loop.after(dueAt - System.nanoTime(), this);
                }
            }
        });
        return () -> loop.run(() -> stopped.set(true));
    }

    static Subscription together(Subscription... loads) {
        return () -> List.of(loads).forEach(Subscription::stop);
    }
}
