package dev.rejoin.match.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.platform.error.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BacklogTest {
    private final Backlog backlog = new Backlog(2);
    private final List<String> done = new ArrayList<>();
    private boolean down = true;

    private Runnable work(String name) {
        return () -> {
            if (down) {
                throw Refusal.unavailable("Down.");
            }
            done.add(name);
        };
    }

    @Test
    void holdsWhatFitsUntilTheOutageEnds() {
        backlog.run(work("a"));
        backlog.run(work("b"));
        assertThatThrownBy(() -> backlog.run(work("c"))).hasMessageContaining("Too much");
        backlog.retry();
        down = false;
        backlog.retry();
        backlog.retry();
        assertThat(done).containsExactly("a", "b");
    }
}
