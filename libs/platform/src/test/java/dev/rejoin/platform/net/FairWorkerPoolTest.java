package dev.rejoin.platform.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FairWorkerPoolTest {
    private final FairWorkerPool workers = new FairWorkerPool();
    private final CompletableFuture<Boolean> gate = new CompletableFuture<>();
    private final AtomicInteger started = new AtomicInteger();

    @AfterEach
    void stop() {
        gate.complete(true);
        workers.stop();
    }

    @Test
    void anAddressGetsOnlySomeOfTheThreadsAndAllItsWorkIsDone() {
        IntStream.range(0, 500).forEach(i -> workers.execute(sender("flooder"), this::block));
        await().until(() -> started.get() == FairWorkerPool.THREADS_PER_ADDRESS);

        CompletableFuture<Integer> startedBefore = new CompletableFuture<>();
        workers.execute(sender("player"), () -> startedBefore.complete(started.get()));
        assertThat(startedBefore.join()).isEqualTo(FairWorkerPool.THREADS_PER_ADDRESS);

        gate.complete(true);
        await().until(() -> started.get() == 500);
    }

    @Test
    void floodsOfDatagramsLeaveRoomForAnotherAddress() {
        for (int flooder = 0; flooder < 8; flooder++) {
            FairWorkerPool.Sender sender = sender("flooder" + flooder);
            assertThat(IntStream.range(0, 5000)
                            .filter(i -> workers.offer(sender, this::block))
                            .count())
                    .isBetween(1L, (long) FairWorkerPool.OFFERS_PER_ADDRESS + FairWorkerPool.THREADS_PER_ADDRESS);
        }
        assertThat(workers.offer(sender("player"), this::block)).isTrue();
    }

    private void block() {
        started.incrementAndGet();
        gate.join();
    }

    private static FairWorkerPool.Sender sender(String name) {
        return new FairWorkerPool.Sender(name, false);
    }
}
