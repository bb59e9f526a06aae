package dev.rejoin.client;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Reaching the other player of a join. {@link #open} does it all; the other calls are its steps, for a socket of your own. */
public final class Nat {

    private final SessionManager sessions;
    private final Supplier<Game> game;

    private final EventDispatcher eventDispatcher;

    Nat(SessionManager sessions, Supplier<Game> game, EventDispatcher eventDispatcher) {
        this.sessions = sessions;
        this.game = game;
        this.eventDispatcher = eventDispatcher;
    }

    /** Opens a socket to play on, at every address of this machine. Port 0 takes a free one. */
    public GameSocket open(int port) throws IOException {
        return open(new InetSocketAddress(port));
    }

    /** Opens a socket to play on, at one address. */
    public GameSocket open(InetSocketAddress local) throws IOException {
        return new GameSocket(new DatagramSocket(local), this, new Joins(sessions), game, eventDispatcher);
    }

    /** As {@link #publicAddress(DatagramSocket, InetSocketAddress)}, from the first of the game's servers to answer. */
    public InetSocketAddress publicAddress(DatagramSocket socket) throws IOException {
        IOException failure = new IOException("The game names no STUN server");
        for (InetSocketAddress server : game.get().stun()) {
            try {
                return publicAddress(socket, server);
            } catch (IOException e) {
                failure = e;
            } catch (UnsupportedAddressTypeException e) {
                failure = new IOException("This socket cannot reach " + server, e);
            }
        }
        throw failure;
    }

    /**
     * Learns by STUN the address that the socket has outside its NAT. Use the socket that you will play on, before
     * anything else reads it: other packets that arrive during the call are discarded.
     *
     * @throws SocketTimeoutException if four requests in about four seconds get no answer
     */
    public InetSocketAddress publicAddress(DatagramSocket socket, InetSocketAddress stunServer) throws IOException {
        return StunClient.publicAddress(socket, stunServer, StunClient.FIRST_WAIT);
    }

    /** Gives the other side of an accepted join your LAN and public addresses, as {@link Event.NatCandidates}. */
    public void sendCandidates(String join, List<InetSocketAddress> candidates) {
        List<String> addresses = candidates.stream().map(ClientJson::address).toList();
        sessions.send(ApiCall.put("/v1/nat/{}/candidates", join).body(Map.of("candidates", addresses)));
    }

    /** Gives your way into an accepted join's relay. The other side gets theirs as {@link Event.NatRelay}. */
    public Relay requestRelay(String join) {
        return sessions.send(ApiCall.of("POST", "/v1/nat/{}/relay", join)).as(Relay.class);
    }
}
