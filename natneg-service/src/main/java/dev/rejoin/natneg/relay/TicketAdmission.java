package dev.rejoin.natneg.relay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.IpAddresses;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Binds a side in two round trips: ticket, challenge, challenge, ticket. A challenge is worked out from the sender's
 * address and the time, so only someone who receives at that address can return it, and nothing is stored until then.
 */
final class TicketAdmission implements RelayAdmission {
    private static final String TICKET = "rejoin-ticket-";
    private static final String CHALLENGE = "rejoin-challenge-";
    /** Of both, so that a forged request draws no more bytes than it cost. */
    private static final int LENGTH = newTicket().length();
    /** A challenge holds in the period in which it was made, and in the next. */
    private static final long PERIOD_MILLIS = 10_000;

    private static final int REPLIES_PER_SECOND = 50;

    private final String secret = Ids.secret();
    private final List<String> tickets = List.of(newTicket(), newTicket());
    private final List<RelayTokenBucket> replies =
            List.of(new RelayTokenBucket(REPLIES_PER_SECOND), new RelayTokenBucket(REPLIES_PER_SECOND));

    /** One for each side. */
    List<String> tickets() {
        return tickets;
    }

    @Override
    public @Nullable Verdict examine(ByteBuffer datagram, InetSocketAddress sender, long nowMillis) {
        if (datagram.remaining() != LENGTH || !(startsWith(datagram, TICKET) || startsWith(datagram, CHALLENGE))) {
            return null;
        }
        String text = ISO_8859_1.decode(datagram.duplicate()).toString();
        long period = nowMillis / PERIOD_MILLIS;
        for (int side = 0; side < 2; side++) {
            Verdict verdict = null;
            if (same(text, tickets.get(side))) {
                verdict = new Verdict(Verdict.NEITHER, challenge(side, sender, period), false);
            } else if (text.startsWith(CHALLENGE)
                    && (same(text, challenge(side, sender, period))
                            || same(text, challenge(side, sender, period - 1)))) {
                verdict = new Verdict(side, tickets.get(side), false);
            }
            if (verdict != null && replies.get(side).take(1, nowMillis)) {
                return verdict;
            }
        }
        // Even another relay's ticket is held back, or two relays could be bound to each other.
        return Verdict.DROP;
    }

    private String challenge(int side, InetSocketAddress sender, long period) {
        String address = IpAddresses.format(sender);
        return (CHALLENGE + Ids.hashOf(secret + " " + side + " " + address + " " + period)).substring(0, LENGTH);
    }

    private static String newTicket() {
        return TICKET + Ids.random();
    }

    private static boolean same(String given, String expected) {
        return MessageDigest.isEqual(given.getBytes(ISO_8859_1), expected.getBytes(ISO_8859_1));
    }

    private static boolean startsWith(ByteBuffer datagram, String prefix) {
        for (int i = 0; i < prefix.length(); i++) {
            if (datagram.get(datagram.position() + i) != prefix.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
