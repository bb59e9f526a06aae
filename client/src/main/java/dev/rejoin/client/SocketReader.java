package dev.rejoin.client;

import dev.rejoin.wire.stun.StunCodec;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The thread that reads a game's socket. It gives each datagram to its link or to the game, and counts the rounds. */
final class SocketReader {
    static final int MAX_DATAGRAM_BYTES = 65_507;
    private static final int MAX_WAITING_PACKETS = 4096;

    private final DatagramSocket socket;
    private final InetSocketAddress localAddress;
    private final Map<String, Entry> byJoin = new LinkedHashMap<>();
    private final Deque<GameSocket.Packet> packets = new ArrayDeque<>();

    private record Entry(PendingConnection connection, PeerLink link) {}

    SocketReader(DatagramSocket socket) {
        this.socket = socket;
        this.localAddress = (InetSocketAddress) socket.getLocalSocketAddress();
    }

    void start() {
        ClientThreads.daemons("socket").newThread(this::run).start();
    }

    InetSocketAddress localAddress() {
        return localAddress;
    }

    synchronized void add(PendingConnection connection, PeerLink link) {
        if (socket.isClosed()) {
            link.end("The socket was closed");
            return;
        }
        withLink(connection.join(), earlier -> earlier.end("The join was accepted again"));
        byJoin.put(connection.join(), new Entry(connection, link));
        link.round();
    }

    synchronized void remove(String join) {
        byJoin.remove(join);
    }

    void addCandidates(String join, List<InetSocketAddress> candidates) {
        withLink(join, link -> link.addCandidates(candidates));
    }

    void useRelay(String join, Relay relay) {
        withLink(join, link -> link.useRelay(relay));
    }

    void leave(String join) {
        withLink(join, PeerLink::leave);
    }

    /** A player who joins again from the same socket has abandoned the earlier join. */
    synchronized void displaceOthers(String join, InetSocketAddress address) {
        for (Entry entry : List.copyOf(byJoin.values())) {
            Peer peer = entry.connection().peer();
            if (peer != null && !peer.join().equals(join) && peer.address().equals(address)) {
                entry.link().end("The player joined again");
            }
        }
    }

    /** Some candidates always have no route, or are of a family that this machine lacks. */
    void send(byte[] datagram, InetSocketAddress to) {
        try {
            socket.send(new DatagramPacket(datagram, datagram.length, to));
        } catch (IOException | IllegalArgumentException e) {
            ClientThreads.LOG.log(Level.TRACE, "Could not send to " + to, e);
        }
    }

    synchronized Optional<GameSocket.Packet> receive(Duration timeout) throws InterruptedException {
        long left = TimeUnit.NANOSECONDS.convert(timeout);
        while (packets.isEmpty() && left > 0 && !socket.isClosed()) {
            long before = System.nanoTime();
            TimeUnit.NANOSECONDS.timedWait(this, left);
            left -= System.nanoTime() - before;
        }
        return Optional.ofNullable(packets.poll());
    }

    synchronized void close() {
        List.copyOf(byJoin.values()).forEach(entry -> entry.link().leave());
        socket.close();
        notifyAll();
    }

    private synchronized void withLink(String join, Consumer<PeerLink> action) {
        Entry entry = byJoin.get(join);
        if (entry != null) {
            action.accept(entry.link());
        }
    }

    private void run() {
        byte[] buffer = new byte[MAX_DATAGRAM_BYTES];
        long nextRound = System.nanoTime();
        while (!socket.isClosed()) {
            long wait = TimeUnit.NANOSECONDS.toMillis(nextRound - System.nanoTime());
            if (wait <= 0) {
                nextRound = System.nanoTime() + PeerLink.ROUND.toNanos();
                round();
            } else {
                read(buffer, (int) wait);
            }
        }
    }

    private void read(byte[] buffer, int waitMillis) {
        DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
        try {
            socket.setSoTimeout(waitMillis);
            socket.receive(packet);
            dispatch(Arrays.copyOf(buffer, packet.getLength()), (InetSocketAddress) packet.getSocketAddress());
        } catch (IOException e) {
            // The round is over, the socket is closed, or an ICMP error came for an earlier datagram.
            ClientThreads.LOG.log(Level.TRACE, "Nothing was read", e);
        }
    }

    private synchronized void round() {
        List.copyOf(byJoin.values()).forEach(entry -> entry.link().round());
    }

    private synchronized void dispatch(byte[] datagram, InetSocketAddress from) {
        boolean signal = PunchPacket.startsWith(datagram, PunchPacket.PREFIX);
        for (Entry entry : List.copyOf(byJoin.values())) {
            if (signal && entry.link().receive(datagram, from)) {
                return;
            }
            if (!signal && entry.link().accepts(from)) {
                deliver(entry.connection().peer(), datagram);
                return;
            }
        }
        StunCodec.decode(ByteBuffer.wrap(datagram))
                .ifPresent(
                        message -> byJoin.values().forEach(entry -> entry.link().receive(message, from)));
    }

    /** As with any socket, what the game does not read in time is lost. */
    private void deliver(@Nullable Peer from, byte[] datagram) {
        if (from != null && packets.size() < MAX_WAITING_PACKETS) {
            packets.add(new GameSocket.Packet(from, datagram));
            notifyAll();
        }
    }
}
