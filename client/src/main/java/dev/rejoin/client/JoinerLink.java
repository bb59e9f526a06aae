package dev.rejoin.client;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** The joiner's side: it probes, and chooses the best path that replies. */
final class JoinerLink extends PeerLink {
    /** How long a path that works waits for a better one. */
    private static final int GRACE_ROUNDS = 3;

    private static final int CHOOSING_ROUNDS = 40;

    private @Nullable InetSocketAddress best;
    private int waited;
    private boolean choosing;

    JoinerLink(String key, InetSocketAddress declared, Callbacks callbacks) {
        super(PunchPacket.PROBE, key, declared, callbacks);
    }

    @Override
    void receive(PunchPacket packet, InetSocketAddress from) {
        if (packet == PunchPacket.CHOSEN && (choosing ? from.equals(best) : super.accepts(from))) {
            settle(from);
        } else if (packet == PunchPacket.PUNCH && isSearching() && pathTo(from) != Peer.Path.RELAY && addTarget(from)) {
            send(PunchPacket.PROBE, from);
        } else if (packet == PunchPacket.REPLY
                && isSearching()
                && !choosing
                && (best == null || pathTo(from).compareTo(pathTo(best)) < 0)) {
            best = from;
            if (pathTo(from) == Peer.Path.LAN) {
                choose(from);
            }
        }
    }

    /** The host's first datagram may overtake its answer to the choice, or outlive it. */
    @Override
    boolean accepts(InetSocketAddress from) {
        if (choosing && from.equals(best)) {
            settle(from);
        }
        return super.accepts(from);
    }

    @Override
    void searchRound() {
        if (best != null && ++waited > CHOOSING_ROUNDS) {
            forgetChoice();
        } else if (best != null && (choosing || waited > GRACE_ROUNDS)) {
            choose(best);
        }
    }

    @Override
    void keepAlive(InetSocketAddress path) {
        send(PunchPacket.CHOOSE, path);
    }

    private void choose(InetSocketAddress path) {
        choosing = true;
        send(PunchPacket.CHOOSE, path);
    }

    private void settle(InetSocketAddress path) {
        forgetChoice();
        confirm(path);
    }

    private void forgetChoice() {
        best = null;
        waited = 0;
        choosing = false;
    }
}
