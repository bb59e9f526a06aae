package dev.rejoin.wire.heartbeat;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Writes and reads heartbeats. A reader goes from {@link #header} to {@link #isSignedWith} to {@link #decode}, cheapest first. */
public final class HeartbeatCodec {
    public static final int MAX_BYTES = 8192;
    public static final int FRAG_BYTES = 8;

    private static final int MAGIC = 0x524a4831;
    private static final int ID_BYTES = 32;
    private static final int HEADER_BYTES = Integer.BYTES + ID_BYTES + Long.BYTES;
    private static final int SIGNATURE_BYTES = 32;
    private static final int SAME_ROSTER = 0xffff;
    private static final String HMAC = "HmacSHA256";

    /** What a packet claims. Nothing vouches for it yet. */
    public record Header(String server, long sequence) {}

    private HeartbeatCodec() {}

    /** Throws an {@link IllegalArgumentException} for what the format cannot hold. */
    public static byte[] encode(HeartbeatPacket packet, String key) {
        if (!packet.server().matches("[!-~]{" + ID_BYTES + "}")) {
            throw new IllegalArgumentException("A server's id has " + ID_BYTES + " ASCII characters");
        }
        ByteBuffer out = ByteBuffer.allocate(MAX_BYTES);
        try {
            out.putInt(MAGIC).put(packet.server().getBytes(US_ASCII)).putLong(packet.sequence());
            putText(out, packet.map());
            out.putShort((short) packet.rules().size());
            packet.rules().forEach((name, value) -> {
                putText(out, name);
                putText(out, value);
            });
            List<HeartbeatPacket.Player> players = packet.players();
            out.putShort((short) (players == null ? SAME_ROSTER : players.size()));
            if (players != null) {
                players.forEach(player -> putText(out.putInt(player.id()).putInt(player.score()), player.name()));
            }
            out.putShort((short) packet.frags().size());
            packet.frags().forEach(frag -> out.putInt(frag.killer()).putInt(frag.victim()));
            out.put(signature(out.array(), out.position(), key));
        } catch (BufferOverflowException e) {
            throw new IllegalArgumentException("A UDP heartbeat may have " + MAX_BYTES + " bytes", e);
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    public static Optional<Header> header(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        if (bytes.length < HEADER_BYTES + SIGNATURE_BYTES || in.getInt() != MAGIC) {
            return Optional.empty();
        }
        for (int at = Integer.BYTES; at < Integer.BYTES + ID_BYTES; at++) {
            if (bytes[at] < '!' || bytes[at] > '~') {
                return Optional.empty();
            }
        }
        return Optional.of(
                new Header(new String(bytes, Integer.BYTES, ID_BYTES, US_ASCII), in.getLong(Integer.BYTES + ID_BYTES)));
    }

    public static boolean isSignedWith(byte[] bytes, String key) {
        int signed = bytes.length - SIGNATURE_BYTES;
        return signed >= 0
                && MessageDigest.isEqual(
                        signature(bytes, signed, key), Arrays.copyOfRange(bytes, signed, bytes.length));
    }

    /** Empty unless the bytes are exactly one heartbeat. It does not look at the signature. */
    public static Optional<HeartbeatPacket> decode(byte[] bytes) {
        return header(bytes).flatMap(header -> {
            ByteBuffer in = ByteBuffer.wrap(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES - SIGNATURE_BYTES);
            try {
                HeartbeatPacket packet = body(header, in);
                return in.hasRemaining() ? Optional.empty() : Optional.of(packet);
            } catch (BufferUnderflowException | CharacterCodingException e) {
                return Optional.empty();
            }
        });
    }

    private static HeartbeatPacket body(Header header, ByteBuffer in) throws CharacterCodingException {
        String map = text(in);
        Map<String, String> rules = new LinkedHashMap<>();
        for (int left = in.getChar(); left > 0; left--) {
            rules.put(text(in), text(in));
        }
        int count = in.getChar();
        List<HeartbeatPacket.Player> players = new ArrayList<>();
        while (count != SAME_ROSTER && players.size() < count) {
            players.add(new HeartbeatPacket.Player(in.getInt(), in.getInt(), text(in)));
        }
        List<HeartbeatPacket.Frag> frags = new ArrayList<>();
        for (int left = in.getChar(); left > 0; left--) {
            frags.add(new HeartbeatPacket.Frag(in.getInt(), in.getInt()));
        }
        return new HeartbeatPacket(
                header.server(),
                header.sequence(),
                map,
                Collections.unmodifiableMap(rules),
                count == SAME_ROSTER ? null : List.copyOf(players),
                List.copyOf(frags));
    }

    private static String text(ByteBuffer in) throws CharacterCodingException {
        int start = in.position();
        int length = 0;
        while (in.get() != 0) {
            length++;
        }
        return UTF_8.newDecoder().decode(in.slice(start, length)).toString();
    }

    private static void putText(ByteBuffer out, String text) {
        if (text.indexOf(0) >= 0) {
            throw new IllegalArgumentException("A heartbeat's text cannot hold U+0000");
        }
        out.put(text.getBytes(UTF_8)).put((byte) 0);
    }

    private static byte[] signature(byte[] bytes, int length, String key) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(key.getBytes(US_ASCII), HMAC));
            mac.update(bytes, 0, length);
            return mac.doFinal();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + HMAC, e);
        }
    }
}
