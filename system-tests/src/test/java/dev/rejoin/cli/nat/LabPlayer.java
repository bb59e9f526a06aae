package dev.rejoin.cli.nat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.client.GameSocket;
import dev.rejoin.client.JoinRequest;
import dev.rejoin.client.Login;
import dev.rejoin.client.Peer;
import dev.rejoin.client.RejoinClient;
import dev.rejoin.client.SignUp;
import dev.rejoin.contracts.api.IpAddresses;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.TimeUnit;

/** A player's process in the NAT lab. It reads one order a line, and answers each with a line that starts with "= ". */
public final class LabPlayer {
    private RejoinClient client;
    private GameSocket socket;
    private EchoHost host;
    private RetailGame retail;
    private int profile;

    public static void main(String[] args) throws IOException {
        LabPlayer player = new LabPlayer();
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String order; (order = orders.readLine()) != null; ) {
            try {
                System.out.println("= " + player.execute(order.split(" ", -1)));
            } catch (Exception | AssertionError e) {
                System.out.println("= FAILED " + e);
            }
        }
    }

    private Object execute(String[] words) throws Exception {
        return switch (words[0]) {
            case "login" -> logIn(URI.create(words[1]));
            case "host" -> {
                socket = client.nat().open(Integer.parseInt(words[1]));
                host = new EchoHost(client, socket, words[2].equals("0") ? socket.port() : Integer.parseInt(words[2]));
                yield host.server;
            }
            case "join" -> {
                socket = client.nat().open(0);
                Peer peer = socket.join(new JoinRequest(words[1])).get(50, TimeUnit.SECONDS);
                assertThat(EchoHost.ask(socket, peer, "Hello")).isEqualTo("Echo: Hello");
                yield peer.path() + " " + System.currentTimeMillis();
            }
            case "admitted" -> host.nextPeer().path() + " " + host.answeredAt;
            case "stun" -> stun(IpAddresses.parse(words[1]).orElseThrow());
            case "retail" -> {
                if (retail != null) {
                    retail.close();
                }
                retail = new RetailGame(words[1]);
                yield "started";
            }
            case "retail-host" -> retail.host();
            case "retail-admit" -> retail.admit();
            case "retail-join" -> retail.join(IpAddresses.parse(words[1]).orElseThrow(), Integer.parseInt(words[2]));
            case "retail-reach" -> retail.reachFromOtherIp();
            case "logout" -> logOut();
            default -> throw new IllegalArgumentException(words[0]);
        };
    }

    /** Each time with a new client, as the gateway's address depends on the player's place. */
    private int logIn(URI url) {
        client = RejoinClient.create(url);
        if (profile == 0) {
            profile = client.signUp(new SignUp("Player", HttpPlayer.PASSWORD)).id();
        }
        client.logIn(Login.byProfileId(profile, HttpPlayer.PASSWORD));
        return profile;
    }

    /** A connected socket hears only the address that it asked. */
    private String stun(InetSocketAddress server) throws IOException {
        try (DatagramSocket asking = new DatagramSocket()) {
            asking.connect(server);
            return IpAddresses.format(client.nat().publicAddress(asking, server).getAddress());
        }
    }

    private String logOut() throws Exception {
        for (AutoCloseable each : new AutoCloseable[] {host, socket, client}) {
            if (each != null) {
                each.close();
            }
        }
        host = null;
        socket = null;
        client = null;
        return "out";
    }
}
