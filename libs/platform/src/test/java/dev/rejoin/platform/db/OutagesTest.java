package dev.rejoin.platform.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.testkit.TestPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A database that is there, but does not do its work. */
class OutagesTest {
    private static final String TOTAL = "SELECT sum(value) FROM gateway.counter";

    private final Game game = Replica.SHARED_GAME;
    private final AtomicInteger entered = new AtomicInteger();
    private FaultyLink link;
    private Replica replica;

    @BeforeEach
    void start() throws IOException {
        link = new FaultyLink(TestPostgres.url());
        replica = new Replica(link.url());
        replica.execute(game, "UPDATE gateway.counter SET value = 0");
    }

    @AfterEach
    void stop() throws IOException {
        replica.close();
        link.close();
    }

    @Test
    void aStallEndsTheCallsUnderWayAndLetsNoneInUntilItIsOver() {
        link.swallowing = true;
        // One has the idle connection, and the other is connecting.
        List<CompletableFuture<Throwable>> stuck = List.of(incrementElsewhere(), incrementElsewhere());
        await().until(() -> replica.budget.stalls().waiting() == 2);
        replica.time.advanceSeconds(1);
        stuck.forEach(call -> assertUnavailable(call.join()));
        assertThatThrownBy(replica.budget.failures()::requireNoRecent).hasMessageContaining(game.id());
        assertThat(replica.budget.failures().refusals()).isEqualTo(2);

        link.swallowing = false;
        assertUnavailable(catchThrowable(this::increment));
        replica.time.advanceSeconds(1);
        increment();
        assertThat(replica.number(game, TOTAL)).isOne();
    }

    @Test
    void aLockedTableHoldsUpOneCallAtATimeAndOtherWorkGoesOn() throws SQLException {
        try (Connection holder = Replica.POSTGRES.connect(Replica.POSTGRES.databaseOf(game.id()));
                Statement statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("LOCK gateway.counter");
            CompletableFuture<Throwable> first = incrementElsewhere();
            await().until(() -> entered.get() == 1);
            // The server answers, so this is no stall.
            replica.time.advanceSeconds(2);
            assertThat(replica.number(game, "SELECT 1")).isOne();
            assertUnavailable(first.join());

            List<String> seen = new CopyOnWriteArrayList<>();
            assertUnavailable(catchThrowable(() -> increment(() -> {
                seen.add(
                        replica.sql.sql("SHOW lock_timeout").query(String.class).single());
                assertUnavailable(incrementElsewhere().join());
            })));
            assertThat(seen).containsExactly("250ms");
            assertThat(entered).as("the one beside the trial was not let in").hasValue(2);
            assertThat(replica.number(game, "SELECT setting::int FROM pg_settings WHERE name = 'lock_timeout'"))
                    .isEqualTo(5000);
            holder.rollback();
        }
        increment();
        increment(() -> assertThat(incrementElsewhere().join()).isNull());
        assertThat(replica.number(game, TOTAL)).isEqualTo(3);
        replica.budget.failures().requireNoRecent();
    }

    @Test
    void aConnectionThatIsReadOnlyIsNotKept() throws SQLException {
        replica.execute(game, "SET default_transaction_read_only = on");
        assertUnavailable(catchThrowable(this::increment));
        assertThatThrownBy(replica.budget.failures()::requireNoRecent).hasMessageContaining("read-only");

        increment();
        replica.budget.failures().requireNoRecent();
    }

    @Test
    void whatFollowsACommitWithoutAnAnswerWaitsForItsOutcome() {
        List<Integer> handled = new CopyOnWriteArrayList<>();
        Outbox.Lane<Integer> lane = replica.outbox.lane(Ids.random(), Integer.class, (any, n, key) -> handled.add(n));
        replica.time.advanceSeconds(1);
        CompletableFuture<?> delivery = link.delayNextCommit();
        assertUnavailable(catchThrowable(() -> increment(() -> {
            lane.add(game, 7);
            replica.database.afterCommit(() -> handled.add(-1));
        })));
        replica.time.advanceSeconds(5);
        assertThat(replica.number(game, TOTAL)).isZero();

        delivery.complete(null);
        await().atMost(Duration.ofSeconds(20)).until(() -> replica.number(game, TOTAL) == 1);
        await().untilAsserted(() -> {
            replica.time.advanceSeconds(1);
            assertThat(handled).containsExactly(7);
        });
    }

    private void increment() {
        increment(() -> {});
    }

    private void increment(Runnable first) {
        replica.database.change(game, () -> {
            entered.incrementAndGet();
            first.run();
            replica.sql
                    .sql("UPDATE gateway.counter SET value = value + 1 WHERE id = 1")
                    .update();
        });
    }

    private CompletableFuture<Throwable> incrementElsewhere() {
        return CompletableFuture.supplyAsync(() -> catchThrowable(this::increment), task -> new Thread(task).start());
    }

    private static void assertUnavailable(Throwable failure) {
        assertThat(failure).isInstanceOfSatisfying(Refusal.class, refusal -> {
            assertThat(refusal.code()).isEqualTo(ErrorCode.UNAVAILABLE);
            assertThat(refusal.headers()).containsKey("Retry-After");
        });
    }
}
