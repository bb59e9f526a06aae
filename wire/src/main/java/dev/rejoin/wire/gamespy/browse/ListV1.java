package dev.rejoin.wire.gamespy.browse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.ByteWriter;
import dev.rejoin.wire.gamespy.Pairs;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The list of version 1, in the clear ("enctype 0"). */
public final class ListV1 {
    /** The mode that asks for six bytes a server. An empty mode asks for text. */
    public static final String COMPACT = "cmp";

    private static final int COMPACT_BYTES = 6;

    private ListV1() {}
    /** The master speaks first. Clients take the challenge from a fixed place, so it must have six letters. */
    public static byte[] greeting(String challenge) {
        return Pairs.of("basic", "").with("secure", challenge).encode();
    }
    /** A browser's two messages. */
    public static byte[] request(String gamename, String response, String mode, String filter) {
        return new ByteWriter()
                .bytes(Pairs.of("gamename", gamename)
                        .with("validate", response)
                        .with("enctype", 0)
                        .message())
                .bytes(Pairs.of("list", mode)
                        .with("gamename", gamename)
                        .with("where", filter)
                        .message())
                .toBytes();
    }

    public static byte[] compact(List<InetSocketAddress> servers) {
        ByteWriter out = new ByteWriter();
        servers.forEach(out::address);
        return out.text(Pairs.FINAL).toBytes();
    }

    public static byte[] text(List<InetSocketAddress> servers) {
        return new Pairs(servers.stream()
                        .map(server ->
                                new Pairs.Pair("ip", server.getAddress().getHostAddress() + ":" + server.getPort()))
                        .toList())
                .message();
    }
    /** Empty unless the bytes are a whole list. */
    public static Optional<List<InetSocketAddress>> readCompact(byte[] bytes) {
        int length = bytes.length - Pairs.FINAL.length();
        if (!new String(bytes, ISO_8859_1).endsWith(Pairs.FINAL) || length % COMPACT_BYTES != 0) {
            return Optional.empty();
        }
        return Optional.of(Stream.generate(ByteReader.of(bytes)::address)
                .limit(length / COMPACT_BYTES)
                .toList());
    }
}
