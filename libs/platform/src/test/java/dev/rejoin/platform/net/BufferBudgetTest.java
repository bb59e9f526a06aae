package dev.rejoin.platform.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BufferBudgetTest {
    private final BufferBudget buffers = new BufferBudget(100);
    private final List<String> dropped = new ArrayList<>();

    @Test
    void theAddressThatHoldsTheMostLosesItsFullestConnections() {
        holding("a1", 14);
        holding("a2", 18);
        holding("a3", 17);
        holding("a4", 16);
        holding("b1", 30);
        assertThat(dropped).isEmpty();

        holding("c1", 10);
        assertThat(dropped).containsExactly("a2", "a3");
        assertThat(buffers.total()).isEqualTo(70);
    }

    @Test
    void whatIsReleasedOrClosedCountsNoMore() {
        holding("a1", 90).release(80);
        BufferBudget.Account gone = holding("b1", 90);
        gone.close();
        gone.release(90);
        gone.hold(500);

        assertThat(buffers.total()).isEqualTo(10);
        assertThat(dropped).isEmpty();
    }

    /** A connection's first letter is its address. */
    private BufferBudget.Account holding(String name, int bytes) {
        BufferBudget.Account account = buffers.open(name.substring(0, 1), () -> dropped.add(name));
        account.hold(bytes);
        return account;
    }
}
