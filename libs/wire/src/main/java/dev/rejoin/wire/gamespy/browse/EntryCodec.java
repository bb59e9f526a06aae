package dev.rejoin.wire.gamespy.browse;

import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.ByteWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Entries of a list. This is the one place that keeps them within a game's buffer. */
final class EntryCodec {
    static final int DEFAULT_PORT = 6500;
    private static final int DIRECT = 1;
    private static final int LOCAL_IP = 2;
    private static final int NEGOTIATES = 4;
    private static final int PING_IP = 8;
    private static final int PORT = 16;
    private static final int LOCAL_PORT = 32;
    private static final int FIELDS = 64;
    private static final int ALL_KEYS = 128;
    private static final int LITERAL = 0xff;
    private static final int END = -1;
    private static final InetAddress END_IP = ByteReader.ipOf(END);
    /** What a frame, the flags and the addresses leave, with some to spare. */
    private static final int ROOM = BrowseFrames.MAX_BYTES - 32;
    /** Pairs are left out before values are cut shorter than this. */
    private static final int SHORTEST_CUT = 64;

    private EntryCodec() {}
    /** @param inList in the list itself a string has a mark before it, and in a later message it has none */
    static void writeFields(ByteWriter out, ListEntry entry, List<String> fields, boolean inList) {
        writeHead(out, entry, fields.isEmpty() ? 0 : FIELDS);
        List<String> values = fields.stream().map(entry::value).toList();
        int longest = longestThatFits(values, ROOM - 2 * values.size());
        for (String value : values) {
            if (inList) {
                out.u8(LITERAL);
            }
            out.string(cut(value, longest));
        }
    }

    static void writeAllKeys(ByteWriter out, ListEntry entry) {
        writeHead(out, entry, ALL_KEYS);
        int names =
                entry.keys().keySet().stream().mapToInt(key -> key.length() + 2).sum();
        int longest = Math.max(SHORTEST_CUT, longestThatFits(entry.keys().values(), ROOM - names));
        int room = ROOM;
        for (Map.Entry<String, String> pair : entry.keys().entrySet()) {
            String value = cut(pair.getValue(), longest);
            int size = pair.getKey().length() + value.length() + 2;
            // An empty name would end the keys.
            if (size <= room && !pair.getKey().isEmpty()) {
                room -= size;
                out.string(pair.getKey()).string(value);
            }
        }
        out.u8(0);
    }

    static void writeEnd(ByteWriter out) {
        out.u8(0).i32(END);
    }
    /** Empty at the end of a list. */
    static Optional<ListEntry> read(ByteReader in, List<String> fields, int defaultPort, boolean inList) {
        int flags = in.u8();
        int ip = in.i32();
        if (ip == END) {
            return Optional.empty();
        }
        int port = (flags & PORT) != 0 ? in.u16() : defaultPort;
        InetAddress localIp = (flags & LOCAL_IP) != 0 ? in.ip() : null;
        int localPort = (flags & LOCAL_PORT) != 0 ? in.u16() : defaultPort;
        if ((flags & PING_IP) != 0) {
            in.i32();
        }
        Map<String, String> keys = new LinkedHashMap<>();
        if ((flags & FIELDS) != 0) {
            for (String field : fields) {
                if (inList && in.u8() != LITERAL) {
                    throw new IllegalArgumentException("an entry names a common value");
                }
                keys.put(field, in.string());
            }
        }
        if ((flags & ALL_KEYS) != 0) {
            for (String key = in.string(); !key.isEmpty(); key = in.string()) {
                keys.put(key, in.string());
            }
        }
        return Optional.of(new ListEntry(
                new InetSocketAddress(ByteReader.ipOf(ip), port),
                localIp == null ? null : new InetSocketAddress(localIp, localPort),
                (flags & DIRECT) != 0,
                (flags & NEGOTIATES) != 0,
                keys));
    }

    private static void writeHead(ByteWriter out, ListEntry entry, int contents) {
        InetSocketAddress local = entry.local();
        // That address would end the list.
        InetSocketAddress address = entry.address().getAddress().equals(END_IP)
                ? new InetSocketAddress(ByteReader.ipOf(0), entry.address().getPort())
                : entry.address();
        out.u8(contents
                        | PORT
                        | (entry.direct() ? DIRECT : 0)
                        | (entry.negotiates() ? NEGOTIATES : 0)
                        | (local == null ? 0 : LOCAL_IP | LOCAL_PORT))
                .address(address);
        if (local != null) {
            out.address(local);
        }
    }
    /** The length to cut the longest values to, so that the short ones stay whole. */
    static int longestThatFits(Collection<String> values, int room) {
        int[] lengths = values.stream().mapToInt(String::length).sorted().toArray();
        int left = Math.max(0, room);
        for (int i = 0; i < lengths.length; i++) {
            int share = left / (lengths.length - i);
            if (lengths[i] > share) {
                return share;
            }
            left -= lengths[i];
        }
        return Integer.MAX_VALUE;
    }

    static String cut(String value, int length) {
        return value.length() > length ? value.substring(0, length) : value;
    }
}
