package dev.rejoin.client;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.MessageDigest;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The datagrams by which two players find a path, as docs/protocols/nat.md describes them. Each carries the join's key. */
enum PunchPacket {
    /** From the host: opens its NAT, and shows the joiner where its packets come from. */
    PUNCH,
    /** From the joiner: does this path work? */
    PROBE,
    /** From the host, to where a probe came from. */
    REPLY,
    /** From the joiner: we play on this path. Repeating it keeps the path open. */
    CHOOSE,
    /** From the host, to where a choice came from. */
    CHOSEN,
    /** From either side. */
    LEAVE;

    /** Starts every datagram that is not the game's own, the relay's included. */
    static final String PREFIX = "rejoin-";

    byte[] with(String key) {
        return (PREFIX + name().toLowerCase(Locale.ROOT) + "-" + key).getBytes(US_ASCII);
    }

    /** Null unless the datagram is a signal with this key. */
    static @Nullable PunchPacket read(byte[] datagram, String key) {
        for (PunchPacket packet : values()) {
            if (MessageDigest.isEqual(packet.with(key), datagram)) {
                return packet;
            }
        }
        return null;
    }

    static boolean startsWith(byte[] datagram, String prefix) {
        return datagram.length >= prefix.length() && new String(datagram, 0, prefix.length(), US_ASCII).equals(prefix);
    }
}
