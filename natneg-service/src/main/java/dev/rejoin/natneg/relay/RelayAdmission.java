package dev.rejoin.natneg.relay;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Decides who the two sides of a relay are. Forwarding, caps and quotas are the same whichever way that is done. */
public interface RelayAdmission {
    /**
     * What to do with a datagram that is not simply forwarded.
     *
     * @param side 0 or 1 if the sender is that side from now on, else {@link #NEITHER}
     * @param passes whether it is the game's own, and is forwarded all the same
     */
    record Verdict(int side, @Nullable String reply, boolean passes) {
        public static final int NEITHER = -1;
        public static final Verdict DROP = new Verdict(NEITHER, null, false);
    }

    /** Sees every datagram, on the relay's thread, so it must be quick to give null for the game's own. */
    @Nullable
    Verdict examine(ByteBuffer datagram, InetSocketAddress sender, long nowMillis);
}
