package dev.rejoin.wire.quake;

import dev.rejoin.wire.gamespy.ByteReader;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a master sends back. */
public final class MasterReplies {
    /** ezQuake's array holds this many, and a longer list makes it exit. */
    public static final int MAX_SERVERS = 1000;

    private static final byte[] LIST_HEADER = OutOfBand.of("d\n");
    private static final int ENTRY_BYTES = 6;

    private MasterReplies() {}

    /** The answer to a ping. */
    public static byte[] ack() {
        return OutOfBand.of("l\n");
    }

    /** One datagram, as quakestat reads no second one, of the first {@link #MAX_SERVERS} IPv4 addresses. */
    public static byte[] encodeList(List<InetSocketAddress> servers) {
        List<InetSocketAddress> listed = listable(servers);
        ByteBuffer out = ByteBuffer.allocate(LIST_HEADER.length + ENTRY_BYTES * listed.size())
                .put(LIST_HEADER);
        listed.forEach(server -> out.put(server.getAddress().getAddress()).putShort((short) server.getPort()));
        return out.array();
    }

    /** The same servers for ezQuake's {@code url} source, which loses a last line that has no newline. */
    public static String encodeUrlList(List<InetSocketAddress> servers) {
        return listable(servers).stream()
                .map(server -> server.getAddress().getHostAddress() + ":" + server.getPort() + "\n")
                .collect(Collectors.joining());
    }

    public static Optional<List<InetSocketAddress>> decodeList(byte[] bytes) {
        if (!OutOfBand.startsWith(bytes, LIST_HEADER) || (bytes.length - LIST_HEADER.length) % ENTRY_BYTES != 0) {
            return Optional.empty();
        }
        byte[] entries = Arrays.copyOfRange(bytes, LIST_HEADER.length, bytes.length);
        return Optional.of(Stream.generate(ByteReader.of(entries)::address)
                .limit(entries.length / ENTRY_BYTES)
                .toList());
    }

    private static List<InetSocketAddress> listable(List<InetSocketAddress> servers) {
        return servers.stream()
                .filter(server -> server.getAddress() instanceof Inet4Address)
                .limit(MAX_SERVERS)
                .toList();
    }
}
