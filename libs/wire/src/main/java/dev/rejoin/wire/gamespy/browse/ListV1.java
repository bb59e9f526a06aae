package dev.rejoin.wire.gamespy.browse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.ByteWriter;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The lists of addresses of version 1, before any {@link Enctype2}. */
public final class ListV1 {
    /** The mode that asks for six bytes a server. An empty mode asks for text. */
    public static final String COMPACT = "cmp";

    private static final int COMPACT_BYTES = 6;
    /** A list ends with the entry that takes it past this, so that it can be encrypted. */
    private static final int MAX_BYTES = 250_000;

    private ListV1() {}
    /** The master speaks first. Clients take the challenge from a fixed place, so it must have six letters. */
    public static byte[] greeting(String challenge) {
        return BackslashPairs.of("basic", "").with("secure", challenge).encode();
    }

    public static byte[] compact(List<InetSocketAddress> servers) {
        ByteWriter out = new ByteWriter();
        return finish(out, servers, out::address);
    }

    public static byte[] text(List<InetSocketAddress> servers) {
        ByteWriter out = new ByteWriter();
        return finish(out, servers, server -> out.text("\\ip\\" + text(server)));
    }

    static String text(InetSocketAddress server) {
        return server.getAddress().getHostAddress() + ":" + server.getPort();
    }

    /** Has as many entries written as fit, and ends the list. */
    static <T> byte[] finish(ByteWriter out, List<T> entries, Consumer<T> write) {
        for (int i = 0; i < entries.size() && out.size() < MAX_BYTES; i++) {
            write.accept(entries.get(i));
        }
        return out.text(BackslashPairs.FINAL).toBytes();
    }
    /** Empty unless the bytes are a whole list. */
    public static Optional<List<InetSocketAddress>> readCompact(byte[] bytes) {
        int length = bytes.length - BackslashPairs.FINAL.length();
        if (!new String(bytes, ISO_8859_1).endsWith(BackslashPairs.FINAL) || length % COMPACT_BYTES != 0) {
            return Optional.empty();
        }
        return Optional.of(Stream.generate(ByteReader.of(bytes)::address)
                .limit(length / COMPACT_BYTES)
                .toList());
    }
}
