package dev.rejoin.client;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.rejoin.wire.stun.StunMessage;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One side's search for a path to the other, and the upkeep of that path. It does no I/O and reads no clock: time is
 * counted in rounds, so a machine that stalls still gives punching all its tries. Not safe for several threads.
 */
abstract class PeerLink {
    static final Duration ROUND = Duration.ofMillis(50);
    static final int KEEPALIVE_ROUNDS = 40;
    static final int PUNCHING_ROUNDS = 20;
    static final int SILENT_ROUNDS = 130;
    static final int SEARCH_ROUNDS = 400;
    /** The other side may be a ported game that offers no candidates, and only ever uses the relay. */
    private static final int ROUNDS_WITHOUT_CANDIDATES = 100;

    private static final int RELAY_RETRY_ROUNDS = 60;
    private static final int QUICK_ROUNDS = 60;
    private static final int SLOW_PERIOD = 4;
    private static final int MAX_TARGETS = 32;

    /** None of these may block, or call back before they return. */
    interface Callbacks {
        void send(byte[] datagram, InetSocketAddress to);

        CandidateGatherer newGatherer();

        void offer(List<InetSocketAddress> candidates);

        /** The answer goes to {@link PeerLink#useRelay}. */
        void requestRelay();

        /** Comes again whenever the path changes. */
        void connected(InetSocketAddress address, Peer.Path path);

        void ended(String why);
    }

    /** What this side sends to every address that might lead to the other. */
    private final PunchPacket probe;

    private final String key;
    private final Callbacks callbacks;
    private final Set<InetSocketAddress> targets = new LinkedHashSet<>();
    private CandidateGatherer gatherer;
    private List<InetSocketAddress> offered = List.of();
    private @Nullable Relay relay;
    private boolean relayBound;
    private @Nullable InetSocketAddress address;
    private boolean searching = true;
    private boolean hasCandidates;
    private boolean ended;
    private int rounds;
    private int searched;
    private int punched;
    private int silent;
    private int nextRelayRequest;

    /** @param declared where the other side says that it listens, with port 0 if it does not say */
    PeerLink(PunchPacket probe, String key, InetSocketAddress declared, Callbacks callbacks) {
        this.probe = probe;
        this.key = key;
        this.callbacks = callbacks;
        this.gatherer = callbacks.newGatherer();
        addTarget(declared);
    }

    abstract void receive(PunchPacket packet, InetSocketAddress from);

    /** A round in which there is no path. The host has nothing to do, as the joiner decides. */
    void searchRound() {}

    /** For the host, answering the joiner's keepalive is enough. */
    void keepAlive(InetSocketAddress path) {}

    /** Whether a game's datagram from there is the other side's. */
    boolean accepts(InetSocketAddress from) {
        return from.equals(address);
    }

    final void round() {
        if (ended) {
            return;
        }
        rounds++;
        if (searching) {
            search();
        } else if (++silent > SILENT_ROUNDS) {
            searchAgain();
        } else if (rounds % KEEPALIVE_ROUNDS == 0 && address != null) {
            if (pathTo(address) == Peer.Path.RELAY) {
                // Binds again, in case this side's mapping has changed.
                sendTicket();
            }
            keepAlive(address);
        }
    }

    final void addCandidates(List<InetSocketAddress> candidates) {
        if (!hasCandidates || !targets.containsAll(candidates)) {
            punched = 0;
        }
        hasCandidates = true;
        candidates.forEach(this::addTarget);
    }

    final void useRelay(Relay granted) {
        relay = granted;
        relayBound = false;
        if (searching && !ended) {
            sendTicket();
        }
    }

    final void receive(StunMessage message, InetSocketAddress from) {
        gatherer.receive(message, from);
    }

    /** Takes a datagram that starts with {@link PunchPacket#PREFIX}, and says whether it was meant for this link. */
    final boolean receive(byte[] datagram, InetSocketAddress from) {
        PunchPacket packet = PunchPacket.read(datagram, key);
        if (packet == PunchPacket.LEAVE) {
            if (from.equals(address)) {
                end("The other player left");
            }
        } else if (packet != null) {
            receive(packet, from);
        } else if (relay == null || !from.equals(relay.address())) {
            return false;
        } else if (PunchPacket.startsWith(datagram, PunchPacket.PREFIX + "challenge-")) {
            callbacks.send(datagram, from);
        } else if (Arrays.equals(datagram, relay.ticket().getBytes(US_ASCII))) {
            relayBound = true;
        }
        return true;
    }

    final void leave() {
        if (!ended && address != null) {
            send(PunchPacket.LEAVE, address);
        }
        end("It was closed");
    }

    final void end(String why) {
        if (!ended) {
            ended = true;
            callbacks.ended(why);
        }
    }

    final boolean isSearching() {
        return searching;
    }

    /** The path has just been shown to work both ways. */
    final void confirm(InetSocketAddress path) {
        searching = false;
        silent = 0;
        if (!path.equals(address)) {
            address = path;
            callbacks.connected(path, pathTo(path));
        }
    }

    final void send(PunchPacket packet, InetSocketAddress to) {
        callbacks.send(packet.with(key), to);
    }

    /** Says whether it is new. The oldest makes room. */
    final boolean addTarget(InetSocketAddress target) {
        if (target.isUnresolved() || target.getPort() == 0 || !targets.add(target)) {
            return false;
        }
        if (targets.size() > MAX_TARGETS) {
            targets.remove(targets.iterator().next());
        }
        return true;
    }

    final Peer.Path pathTo(InetSocketAddress other) {
        if (relay != null && other.equals(relay.address())) {
            return Peer.Path.RELAY;
        }
        InetAddress ip = other.getAddress();
        boolean uniqueLocal = ip instanceof Inet6Address && (ip.getAddress()[0] & 0xfe) == 0xfc;
        return uniqueLocal || ip.isSiteLocalAddress() || ip.isLoopbackAddress() || ip.isLinkLocalAddress()
                ? Peer.Path.LAN
                : Peer.Path.DIRECT;
    }

    private void search() {
        if (++searched > SEARCH_ROUNDS) {
            end(
                    !hasCandidates
                            ? "The other player offered no address"
                            : relayBound
                                    ? "The other player answered neither directly nor on the relay"
                                    : "No direct path works, and the relay could not be reached");
            return;
        }
        gatherer.round(callbacks);
        List<InetSocketAddress> candidates = gatherer.candidates();
        if (!candidates.isEmpty() && !candidates.equals(offered)) {
            offered = candidates;
            callbacks.offer(candidates);
        }
        // The other side chooses the targets, so they are not sent much.
        if (searched <= QUICK_ROUNDS || (hasCandidates && punched <= PUNCHING_ROUNDS) || rounds % SLOW_PERIOD == 0) {
            targets.forEach(target -> send(probe, target));
        }
        if (hasCandidates) {
            punched++;
        }
        // The relay works only once both sides are here, so it cannot win against a direct path that one is late for.
        if (punched > PUNCHING_ROUNDS || searched > ROUNDS_WITHOUT_CANDIDATES) {
            tryRelay();
        }
        searchRound();
    }

    private void tryRelay() {
        if (searched >= nextRelayRequest) {
            nextRelayRequest = searched + RELAY_RETRY_ROUNDS;
            callbacks.requestRelay();
        }
        if (relay != null && relayBound) {
            send(probe, relay.address());
        } else if (rounds % 2 == 0) {
            sendTicket();
        }
    }

    private void searchAgain() {
        searching = true;
        searched = 0;
        punched = 0;
        nextRelayRequest = 0;
        relayBound = false;
        gatherer = callbacks.newGatherer();
    }

    private void sendTicket() {
        if (relay != null) {
            callbacks.send(relay.ticket().getBytes(US_ASCII), relay.address());
        }
    }
}
