package dev.rejoin.match.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.platform.backplane.MemoryBackplane;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.restart.BackplaneRestartStore;
import dev.rejoin.platform.restart.Handover;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BacklogTest {
    private final Handover<String> handover =
            new Handover<>(new BackplaneRestartStore(new MemoryBackplane().records()), "work", String.class);
    private final Backlog<String> backlog = new Backlog<>(2, this::work, handover);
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
            Backlog<String> replica = new Backlog<>(2, this::work, handover);
            replica.takeOver();
            replica.retry();
        }

        assertThat(done).containsExactlyInAnyOrder("held", "stalled", "late");
    }
}
