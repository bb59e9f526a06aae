package dev.rejoin.simulation.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.client.Event;
import dev.rejoin.client.GameSocket;
import dev.rejoin.client.JoinRequest;
import dev.rejoin.client.Peer;
import dev.rejoin.client.RejoinException;
import dev.rejoin.client.Server;
import dev.rejoin.client.ServerQuery;
import dev.rejoin.client.ServerSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** One player hosts, the other joins, and their games exchange packets. */
final class PeerConnectionDemo {
    private final DemoPlayer host;
    private final DemoPlayer guest;
    private final Narrator narrator;

    PeerConnectionDemo(DemoPlayer host, DemoPlayer guest, Narrator narrator) {
        this.host = host;
        this.guest = guest;
        this.narrator = narrator;
    }

    /** Gives the server's id. It stays listed while the host is logged in. */
    String hostAndJoin(String room) throws IOException {
        try (GameSocket hostSocket = host.client.nat().open(0);
                GameSocket guestSocket = guest.client.nat().open(0)) {
            String id = host.client
                    .servers()
                    .host(new ServerSettings("Boston session", hostSocket.port(), 8)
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
            CompletableFuture<Peer> joining = guestSocket.join(new JoinRequest(id));
            Event.JoinRequested request = host.next(Event.JoinRequested.class);
            narrator.say(host.name + " is asked by " + request.profile().name() + " (rating "
                    + request.profile().rating() + "), and accepts");
            Peer toGuest = connected(hostSocket.accept(request));
            Peer toHost = connected(joining);
            narrator.say(guest.name + " reaches " + host.name + ", path: " + toHost.path());

            narrator.say(host.name + " gets a UDP packet: " + deliver("Dropping in", toHost, hostSocket));
            narrator.say(guest.name + " gets a UDP packet: " + deliver("Welcome to Boston", toGuest, guestSocket));
            return id;
        }
    }

    private static Peer connected(CompletableFuture<Peer> connecting) {
        try {
            return connecting.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RejoinException refusal ? refusal : e;
        }
    }

    /** Sends until it arrives, as a datagram may be lost. */
    private String deliver(String text, Peer to, GameSocket receiver) {
        return narrator.eventually("a UDP packet", () -> {
            to.send(text.getBytes(UTF_8));
            try {
                return receiver.receive(Duration.ZERO).map(packet -> new String(packet.data(), UTF_8));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return Optional.empty();
            }
        });
    }
}
