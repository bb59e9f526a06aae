package dev.rejoin.match.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.platform.backplane.MemoryBackplane;
import dev.rejoin.platform.restart.BackplaneRestartStore;
import dev.rejoin.platform.restart.WorkHandover;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RetryBacklogTest {
    private final WorkHandover<String> handover =
            new WorkHandover<>(new BackplaneRestartStore(new MemoryBackplane().records()), "work", String.class);
    private final RetryBacklog<String> backlog = new RetryBacklog<>(2, this::work, handover);
    private final List<String> done = new ArrayList<>();
    private boolean down = true;

    private void work(String name) {
        if (down && name.equals("stalled")) {
            backlog.stop();
        }
        if (down) {
            throw Refusal.unavailable("Down.");
        }
        done.add(name);
    }

    @Test
    void holdsWhatFitsUntilTheOutageEnds() {
        backlog.run("a");
        backlog.run("b");
        assertThatThrownBy(() -> backlog.run("c")).hasMessageContaining("Too much");
        backlog.retry();
        down = false;
        backlog.retry();
        backlog.retry();
        assertThat(done).containsExactly("a", "b");
    }

    @Test
    void aStopHandsWhatIsHeldUnderWayOrLateToOneReplica() {
        backlog.run("held");
        backlog.run("stalled");
        backlog.run("late");
        down = false;

        for (int i = 0; i < 2; i++) {
            RetryBacklog<String> replica = new RetryBacklog<>(2, this::work, handover);
            replica.takeOver();
            replica.retry();
        }

        assertThat(done).containsExactlyInAnyOrder("held", "stalled", "late");
    }
}
