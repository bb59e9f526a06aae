package dev.rejoin.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A game server on loopback that answers pings as it is told to. */
public final class MockGameServer implements AutoCloseable {
    private final DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    public final List<DatagramPacket> received = new CopyOnWriteArrayList<>();

    public interface Script {
        void onPing(MockGameServer server, List<DatagramPacket> soFar) throws IOException;
    }

    public MockGameServer(Script script) throws IOException {
        new Thread(() -> {
                    try {
                        while (true) {
                            DatagramPacket packet = new DatagramPacket(new byte[64], 64);
                            socket.receive(packet);
                            received.add(packet);
                            script.onPing(this, received);
                        }
                    } catch (IOException closed) {
                        socket.close();
                    }
                })
                .start();
    }

    /** Answers a ping that starts with {@code request}, with {@code reply} in its place. */
    public static MockGameServer answering(String request, String reply) throws IOException {
        return new MockGameServer((server, pings) -> {
            DatagramPacket ping = pings.get(pings.size() - 1);
            String text = new String(ping.getData(), 0, ping.getLength(), ISO_8859_1);
            if (text.startsWith(request)) {
                server.reply(ping, reply + text.substring(request.length()));
            }
        });
    }

    public void reply(DatagramPacket ping, String text) throws IOException {
        socket.send(new DatagramPacket(text.getBytes(ISO_8859_1), text.length(), ping.getSocketAddress()));
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) socket.getLocalSocketAddress();
    }

    @Override
    public void close() {
        socket.close();
    }
}
