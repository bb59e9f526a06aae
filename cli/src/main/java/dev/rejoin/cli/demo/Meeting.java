package dev.rejoin.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.client.Event;
import dev.rejoin.client.JoinRequest;
import dev.rejoin.client.Server;
import dev.rejoin.client.ServerQuery;
import dev.rejoin.client.ServerSettings;
import dev.rejoin.platform.api.Addresses;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** One player hosts, the other joins, and their games exchange packets. */
final class Meeting {
    private final Actor host;
    private final Actor guest;
    private final Narrator narrator;

    Meeting(Actor host, Actor guest, Narrator narrator) {
        this.host = host;
        this.guest = guest;
        this.narrator = narrator;
    }

    /** Gives the server's id. It stays listed while the host is logged in. */
    String hostAndJoin(String room) throws IOException {
        try (DatagramSocket hostSocket = new DatagramSocket();
                DatagramSocket guestSocket = new DatagramSocket()) {
            String id = host.client
                    .servers()
                    .host(new ServerSettings("Boston session", hostSocket.getLocalPort(), 8)
                            .room(room)
                            .map("Boston")
                            .mode("Trick Attack"))
                    .id();
            Server found = narrator.eventually(
                    "the server in the list",
                    () -> guest
                            .client
                            .servers()
                            .list(new ServerQuery().room(room).filter("map = 'Boston'"))
                            .stream()
                            .filter(server -> server.id().equals(id))
                            .findFirst());
            narrator.say(guest.name + " finds '" + found.name() + "' on " + found.map() + ", address "
                    + (found.address() == null ? "hidden" : found.address()));
            String join = guest.client
                    .joins()
                    .request(new JoinRequest(id).port(guestSocket.getLocalPort()))
                    .id();
            Event.JoinRequested request = host.next(Event.JoinRequested.class);
            narrator.say(host.name + " is asked by " + request.profile().name() + " (rating "
                    + request.profile().rating() + "), and accepts");
            host.client.joins().accept(request.join());
            String key = String.valueOf(guest.next(Event.JoinAnswered.class).key());
            offerAddress(host, hostSocket, join);
            offerAddress(guest, guestSocket, join);
            send(guestSocket, key, guest.next(Event.NatCandidates.class).candidates());
            narrator.expect(receive(hostSocket).equals(request.key()), "the join's key");
            narrator.say(host.name + " gets a UDP packet with the join's key");
            send(
                    hostSocket,
                    "Welcome to Boston",
                    host.next(Event.NatCandidates.class).candidates());
            narrator.say(guest.name + " gets a UDP packet: " + receive(guestSocket));
            return id;
        }
    }

    private void offerAddress(Actor actor, DatagramSocket socket, String join) throws IOException {
        InetSocketAddress seen = actor.client.nat().publicAddress(socket);
        narrator.say("STUN tells " + actor.name + ": " + Addresses.format(seen.getAddress(), seen.getPort()));
        // Both players are on this machine, so that is their LAN.
        actor.client
                .nat()
                .sendCandidates(
                        join,
                        List.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), socket.getLocalPort()), seen));
    }

    private static void send(DatagramSocket socket, String text, List<InetSocketAddress> candidates)
            throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        socket.send(new DatagramPacket(bytes, bytes.length, candidates.get(0)));
    }

    private static String receive(DatagramSocket socket) throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[512], 512);
        socket.setSoTimeout(5000);
        socket.receive(packet);
        return new String(packet.getData(), 0, packet.getLength(), UTF_8);
    }
}
