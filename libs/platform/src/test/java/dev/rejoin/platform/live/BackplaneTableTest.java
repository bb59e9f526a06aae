package dev.rejoin.platform.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.platform.backplane.MemoryBackplane;
import dev.rejoin.platform.backplane.Records;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.MiniContext;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.TestGames;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BackplaneTableTest {
    private final ManualTime time = new ManualTime();
    private final MemoryBackplane backplane = new MemoryBackplane();
    private final Game game = TestGames.withBody("name: One");
    private final LiveTable<Seat> seats = new MiniContext(time)
            .tables(backplane, new GameCatalogue())
            .expiring("seats", Seat.class, seat -> time.instant().plusSeconds(10));

    record Seat(int taken) {}

    @Test
    void recordsBelongToOneGame() {
        seats.put(game, "a", new Seat(1));
        seats.put(game, "b", new Seat(2));

        assertThat(seats.getAll(game, List.of("a", "missing", "b"))).containsExactly(new Seat(1), new Seat(2));
        assertThat(seats.list(game)).extracting(LiveTable.Entry::key).containsExactlyInAnyOrder("a", "b");
        assertThat(seats.get(TestGames.withBody("name: Other"), "a")).isEmpty();
        assertThat(seats.remove(game, "a").before()).isEqualTo(new Seat(1));
        assertThat(seats.remove(game, "a").changed()).isFalse();
        assertThat(seats.count(game)).isOne();
    }

    @Test
    void racingUpdatesAllCount() {
        Race.run(
                8,
                runner -> IntStream.range(0, 100)
                        .mapToObj(turn ->
                                seats.update(game, "a", seat -> new Seat(seat == null ? 1 : seat.taken() + 1)))
                        .toList());
        assertThat(seats.get(game, "a")).contains(new Seat(800));
    }

    @Test
    void anEditThatIsOvertakenRunsAgainOnTheNewValue() {
        LiveTable.Change<Seat> change = seats.update(game, "a", seat -> {
            if (seat == null) {
                seats.put(game, "a", new Seat(40));
                return new Seat(1);
            }
            return new Seat(seat.taken() + 1);
        });
        assertThat(List.of(change.before(), change.after())).containsExactly(new Seat(40), new Seat(41));
    }

    @Test
    void anEditThatIsAlwaysOvertakenIsRefusedInTheEnd() {
        AtomicInteger rival = new AtomicInteger();
        assertThatThrownBy(() -> seats.update(game, "a", seat -> {
                    seats.put(game, "a", new Seat(rival.incrementAndGet()));
                    return new Seat(0);
                }))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("Too many changes to seats");
    }

    @Test
    void anEqualValueKeepsItsVersionAndDeadline() {
        long version = seats.put(game, "a", new Seat(1)).version();
        time.advanceSeconds(10);

        assertThat(seats.put(game, "a", new Seat(1)).version()).isEqualTo(version);
        assertThat(seats.due(game, time.instant())).hasSize(1);
    }

    @Test
    void aDueRecordThatWasWrittenSinceIsNotRemoved() {
        seats.put(game, "a", new Seat(1));
        seats.put(game, "b", new Seat(1));
        time.advanceSeconds(10);
        List<LiveTable.Entry<Seat>> due = seats.due(game, time.instant());
        seats.put(game, "a", new Seat(2));

        assertThat(due.stream()
                        .filter(entry -> seats.removeIfUnchanged(game, entry))
                        .toList())
                .extracting(LiveTable.Entry::key)
                .containsExactly("b");
        assertThat(seats.due(game, time.instant())).isEmpty();
    }

    @Test
    void readsWhatANewerVersionWrote() {
        backplane
                .records()
                .replace(
                        new Records.Table(game.id(), "seats"),
                        "a",
                        Records.ABSENT,
                        "{\"taken\":3,\"colour\":\"red\"}",
                        Records.NEVER)
                .join();
        assertThat(seats.get(game, "a")).contains(new Seat(3));
    }

    @Test
    void aBackplaneThatFailsIsA503() {
        assertThatThrownBy(() -> Await.result(CompletableFuture.failedFuture(new IOException("reset"))))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(ErrorCode.UNAVAILABLE));
    }
}
