package dev.rejoin.natneg.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;

/** What reaches a relay from someone who has none of its tickets. */
final class TicketFuzz {
    private static final InetSocketAddress SENDER = new InetSocketAddress(InetAddress.getLoopbackAddress(), 4000);

    private TicketFuzz() {}

    static List<Target> targets() {
        int length = new TicketAdmission().tickets().get(0).length();
        return List.of(Target.ofText(
                "relay-ticket",
                TicketFuzz::guess,
                padded("rejoin-ticket-", length),
                padded("rejoin-challenge-", length)));
    }

    /** No guess binds a side or draws an answer. */
    private static boolean guess(Sample sample) {
        RelayAdmission.Verdict verdict = new TicketAdmission().examine(ByteBuffer.wrap(sample.bytes()), SENDER, 0);
        assertThat(verdict).isIn(null, RelayAdmission.Verdict.DROP);
        return verdict != null;
    }

    private static String padded(String prefix, int length) {
        return prefix + "0".repeat(length - prefix.length());
    }
}
