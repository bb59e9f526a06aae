package dev.rejoin.client;

import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** The other player of a join, reached through a {@link GameSocket}. It stays the same object if the path changes. */
public final class Peer implements AutoCloseable {
    /** The ways to another player, best first. */
    public enum Path {
        /** Straight to a private address. */
        LAN,
        /** Straight to a public address. */
        DIRECT,
        /** Through Rejoin. */
        RELAY
    }

    private final String join;
    private final SocketReader reader;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private volatile InetSocketAddress address;
    private volatile Path path;
    private volatile boolean open = true;

    Peer(String join, SocketReader reader, InetSocketAddress address, Path path) {
        this.join = join;
        this.reader = reader;
        this.address = address;
        this.path = path;
    }

    /** The id of the join. */
    public String join() {
        return join;
    }

    public Path path() {
        return path;
    }

    /** Where datagrams go: to the player, or to the relay. */
    public InetSocketAddress address() {
        return address;
    }

    /**
     * Sends one datagram, which like any other may be lost. Once the peer is closed, it is.
     *
     * @throws IllegalArgumentException if it is empty, is longer than UDP allows, or starts with {@code rejoin-}
     */
    public void send(byte[] datagram) {
        if (datagram.length == 0 || datagram.length > SocketReader.MAX_DATAGRAM_BYTES) {
            throw new IllegalArgumentException(
                    "A datagram has 1 to " + SocketReader.MAX_DATAGRAM_BYTES + " bytes, not " + datagram.length);
        }
        if (PunchPacket.startsWith(datagram, PunchPacket.PREFIX)) {
            throw new IllegalArgumentException("Datagrams that start with " + PunchPacket.PREFIX + " are Rejoin's own");
        }
        if (open) {
            reader.send(datagram, address);
        }
    }

    /** Completes when either side closes, or when the path is lost and no other is found. */
    public CompletableFuture<Void> onClose() {
        return closed.copy();
    }

    /** Tells the other side, and stops keeping the path open. */
    @Override
    public void close() {
        reader.leave(join);
    }

    @Override
    public String toString() {
        return "Peer[join=" + join + ", path=" + path + "]";
    }

    void moveTo(InetSocketAddress newAddress, Path newPath) {
        address = newAddress;
        path = newPath;
    }

    void ended(Executor callbacks) {
        open = false;
        callbacks.execute(() -> closed.complete(null));
    }
}
