package dev.rejoin.client;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Finding out, and telling the other side of a join, where your socket can be reached. */
public final class Nat {

    private final Sessions sessions;
    private final Supplier<Game> game;

    Nat(Sessions sessions, Supplier<Game> game) {
        this.sessions = sessions;
        this.game = game;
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
        return Stun.publicAddress(socket, stunServer, Stun.FIRST_WAIT);
    }

    /** Gives the other side of an accepted join your LAN and public addresses, as {@link Event.NatCandidates}. */
    public void sendCandidates(String join, List<InetSocketAddress> candidates) {
        List<String> addresses = candidates.stream().map(Json::address).toList();
        sessions.send(Call.put("/v1/nat/{}/candidates", join).body(Map.of("candidates", addresses)));
    }
}
