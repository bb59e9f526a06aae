package dev.rejoin.client;

import dev.rejoin.wire.stun.StunCodec;
import dev.rejoin.wire.stun.StunMessage;
import dev.rejoin.wire.stun.TransactionId;
import java.lang.System.Logger.Level;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers a socket's candidates without blocking: what the STUN servers see, and then the machine's own addresses. */
final class CandidateGatherer {
    private static final SecureRandom RANDOM = new SecureRandom();
    /** Players on one LAN can do without STUN, so they wait no longer than this for it. */
    private static final int STUN_WAIT_ROUNDS = 10;

    private static final int ASKING_ROUNDS = 40;

    private final TransactionId transaction = TransactionId.random(RANDOM);
    private final Set<InetSocketAddress> unanswered;
    private final Set<InetSocketAddress> seen = new LinkedHashSet<>();
    private final List<InetSocketAddress> local;
    private final long limit;
    private int rounds;

    CandidateGatherer(Game game, List<InetSocketAddress> local) {
        this.unanswered = new LinkedHashSet<>(game.stun());
        this.local = local;
        this.limit = game.limits().getOrDefault("candidates", 16L);
    }

    /** The addresses at which a neighbour may reach a socket, IPv4 first. */
    static List<InetSocketAddress> localAddresses(InetSocketAddress bound) {
        if (!bound.getAddress().isAnyLocalAddress()) {
            return List.of(bound);
        }
        try {
            return NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .filter(ip -> !ip.isLoopbackAddress() && !(ip instanceof Inet6Address && ip.isLinkLocalAddress()))
                    .sorted(Comparator.comparing(ip -> ip instanceof Inet6Address))
                    .map(ip -> new InetSocketAddress(ip, bound.getPort()))
                    .toList();
        } catch (SocketException e) {
            ClientThreads.LOG.log(Level.DEBUG, "Could not list the network interfaces", e);
            return List.of();
        }
    }

    void round(PeerLink.Callbacks callbacks) {
        if (rounds < ASKING_ROUNDS && rounds % 2 == 0) {
            byte[] request = StunCodec.encode(new StunMessage.BindingRequest(transaction));
            unanswered.forEach(server -> callbacks.send(request, server));
        }
        rounds++;
    }

    void receive(StunMessage message, InetSocketAddress from) {
        if (message instanceof StunMessage.BindingSuccess success
                && success.transaction().equals(transaction)
                && unanswered.remove(from)) {
            seen.add(success.mappedAddress());
        }
    }

    /** Empty while STUN is still worth waiting for. */
    List<InetSocketAddress> candidates() {
        if (seen.isEmpty() && rounds < STUN_WAIT_ROUNDS) {
            return List.of();
        }
        return Stream.concat(seen.stream(), local.stream())
                .distinct()
                .limit(limit)
                .toList();
    }
}
