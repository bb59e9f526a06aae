package dev.rejoin.natneg.relay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.IpAddresses;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import tools.jackson.databind.JsonNode;

/** A player's socket on loopback. */
final class RelayUser implements AutoCloseable {
    final String ticket;
    private final InetSocketAddress relay;
    private final DatagramSocket socket;

    RelayUser(JsonNode access) throws IOException {
        ticket = access.get("ticket").asString();
        socket = new DatagramSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        relay = IpAddresses.parse(access.get("address").asString()).orElseThrow();
        socket.setSoTimeout(20_000);
    }

    RelayUser bind() throws IOException {
        String challenge = ask(ticket);
        assertThat(challenge).startsWith("rejoin-challenge-").hasSameSizeAs(ticket);
        assertThat(ask(challenge)).isEqualTo(ticket);
        return this;
    }

    String ask(String text) throws IOException {
        send(text);
        return receive();
    }

    void send(String text) throws IOException {
        socket.send(new DatagramPacket(text.getBytes(ISO_8859_1), text.length(), relay));
    }

    String receive() throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[4096], 4096);
        socket.receive(packet);
        assertThat(packet.getSocketAddress()).isEqualTo(relay);
        return new String(packet.getData(), 0, packet.getLength(), ISO_8859_1);
    }

    /** The relay keeps order, so anything else that it had sent here would come first. */
    void expectFrom(RelayUser other, String text) throws IOException {
        other.send(text);
        assertThat(receive()).isEqualTo(text);
    }

    @Override
    public void close() {
        socket.close();
    }
}
