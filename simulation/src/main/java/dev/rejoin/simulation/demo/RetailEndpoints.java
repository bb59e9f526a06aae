package dev.rejoin.simulation.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.client.RejoinClient;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.simulation.SimulationException;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.util.Map;
import java.util.stream.Stream;

/** Where one retail game finds Rejoin: what its hosts file and its built-in port numbers would lead to. */
public record RetailEndpoints(URI gateway, InetAddress ip, Map<String, Integer> ports) {
    static final int TIMEOUT_MILLIS = 15_000;
    private static final int MAX_FILE_BYTES = 1 << 20;

    /** With the ports that the game's description gives. */
    public static RetailEndpoints of(URI gateway, String game) throws IOException {
        if (!"http".equals(gateway.getScheme())) {
            throw new SimulationException("Retail games know no TLS, so --url must start with http://.");
        }
        Map<String, Integer> ports;
        try (RejoinClient client = RejoinClient.create(gateway.resolve("/g/" + game))) {
            ports = client.game().ports();
        }
        String host = gateway.getHost();
        InetAddress ip = Stream.of(InetAddress.getAllByName(host.endsWith(".localhost") ? "127.0.0.1" : host))
                .filter(Inet4Address.class::isInstance)
                .findFirst()
                .orElseThrow(() ->
                        new SimulationException("Retail games know only IPv4, and " + host + " has no such address."));
        return new RetailEndpoints(gateway, ip, ports);
    }

    InetSocketAddress at(WellKnownPort port) {
        Integer number = ports.get(port.id());
        if (number == null) {
            throw new SimulationException("The game has no port %s. Check %s, and gamespy.titles in its file."
                    .formatted(port.id(), port.setting()));
        }
        return new InetSocketAddress(ip, number);
    }

    Socket connect(WellKnownPort port) throws IOException {
        return connect(at(port));
    }

    /** Asks the gateway under one of the old hostnames, which is not looked up. */
    String fetch(String hostname, String path) throws IOException {
        try (Socket socket = connect(new InetSocketAddress(ip, gateway.getPort() < 0 ? 80 : gateway.getPort()))) {
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.0\r\nHost: " + hostname + "\r\n\r\n").getBytes(ISO_8859_1));
            String[] parts =
                    new String(socket.getInputStream().readNBytes(MAX_FILE_BYTES), ISO_8859_1).split("\r\n\r\n", 2);
            String status = parts[0].lines().findFirst().orElse("nothing").strip();
            if (parts.length < 2 || !status.matches("HTTP/1\\.[01] 200.*")) {
                throw new IOException("http://" + hostname + path + " answers " + status);
            }
            return parts[1];
        }
    }

    private static Socket connect(InetSocketAddress address) throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        try {
            socket.connect(address, TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            return socket;
        } catch (IOException e) {
            socket.close();
            throw new IOException("No connection to TCP " + address.getPort() + ": " + e.getMessage(), e);
        }
    }
}
