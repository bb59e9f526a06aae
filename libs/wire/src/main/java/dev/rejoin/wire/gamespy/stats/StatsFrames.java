package dev.rejoin.wire.gamespy.stats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.wire.gamespy.BackslashPairs;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts one direction of a connection into plain messages. A message is Latin-1 text, which can hold any bytes. */
public final class StatsFrames {
    private static final String KEY = "GameSpy3D";
    /** After this many bytes the cipher repeats. */
    static final int PERIOD = KEY.length();

    private static final Pattern DATA_HEAD =
            Pattern.compile("\\\\(?:setpd|getpdr)\\\\.*?\\\\length\\\\([0-9]{1,9})\\\\data\\\\", Pattern.DOTALL);

    private final int maxBytes;
    private final StringBuilder held = new StringBuilder();
    /** No message ends before this. */
    private int searchFrom;

    public StatsFrames(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** The bytes to send for a plain message. */
    public static byte[] seal(String message) {
        return (xor(message, KEY) + BackslashPairs.FINAL).getBytes(ISO_8859_1);
    }

    /** Whether a reader that stops at the first trailer, as games do, gets the whole message. */
    static boolean arrivesWhole(String message) {
        return (xor(message, KEY) + BackslashPairs.FINAL).indexOf(BackslashPairs.FINAL) == message.length();
    }

    public void add(byte[] bytes) {
        held.append(new String(bytes, ISO_8859_1));
    }

    /** The next message, once it is whole. It throws an {@link IllegalArgumentException} if that is too long. */
    public Optional<String> next() {
        while (true) {
            int end = held.indexOf(BackslashPairs.FINAL, searchFrom);
            if (end < 0) {
                searchFrom = withinLimit(Math.max(searchFrom, held.length() - BackslashPairs.FINAL.length() + 1));
                return Optional.empty();
            }
            String message = xor(held.substring(0, withinLimit(end)), KEY);
            // Binary data may be enciphered into what looks like a trailer.
            Matcher head = DATA_HEAD.matcher(message);
            int announced = head.lookingAt() ? head.end() + Integer.parseInt(head.group(1)) : end;
            // One missing byte is a NUL that the game counted and did not send. No false trailer can start there.
            if (announced <= end + 1) {
                held.delete(0, end + BackslashPairs.FINAL.length());
                searchFrom = 0;
                return Optional.of(message);
            }
            searchFrom = withinLimit(announced);
        }
    }

    /** The data of a message that has as much as it announces, give or take the NUL at the end of a C string. */
    static Optional<String> dataOf(String message) {
        Matcher head = DATA_HEAD.matcher(message);
        if (!head.lookingAt()) {
            return Optional.empty();
        }
        String data = message.substring(head.end());
        int missing = Integer.parseInt(head.group(1)) - data.length();
        if (missing == -1 && data.endsWith("\0")) {
            return Optional.of(data.substring(0, data.length() - 1));
        }
        return missing == 0 || missing == 1 ? Optional.of(data) : Optional.empty();
    }

    /** The pairs before the data, which therefore cannot pose as one of them. */
    static BackslashPairs headOf(String message) {
        Matcher head = DATA_HEAD.matcher(message);
        return BackslashPairs.parse(head.lookingAt() ? head.group() : message);
    }

    static String withData(BackslashPairs head, String data) {
        return head.with("length", data.length()).with("data", "").text() + data;
    }

    static String xor(String text, String key) {
        char[] out = text.toCharArray();
        for (int i = 0; i < out.length; i++) {
            out[i] = (char) (out[i] ^ key.charAt(i % key.length()));
        }
        return new String(out);
    }

    private int withinLimit(int length) {
        if (length > maxBytes) {
            throw new IllegalArgumentException("A message may have " + maxBytes + " bytes.");
        }
        return length;
    }
}
