package dev.rejoin.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What a listener was told, on whichever thread. */
public final class Arrivals<T> implements Consumer<T> {
    private final BlockingQueue<T> queue = new LinkedBlockingQueue<>();

    @Override
    public void accept(T item) {
        queue.add(item);
    }

    /** Waits for the oldest that has not been taken. */
    public T next() {
        try {
            T item = queue.poll(20, TimeUnit.SECONDS);
            assertThat(item).as("the next arrival").isNotNull();
            return item;
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public List<T> next(int count) {
        return Stream.generate(this::next).limit(count).toList();
    }

    /** Takes those that are there now. */
    public List<T> drain() {
        List<T> items = new ArrayList<>();
        queue.drainTo(items);
        return items;
    }
}
