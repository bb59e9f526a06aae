package dev.rejoin.wire.gamespy.motd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * The message of the day as Tony Hawk's Underground (text) and Underground 2 (binary) take it. Neither goes online
 * without one. The formats are in {@code docs/protocols/gamespy-web.md}.
 */
public final class ChecksummedMotd {
    /** One less than the games' buffers, in which GameSpy's HTTP client keeps a closing zero. */
    public static final int MAX_TEXT_BYTES = 1023;

    public static final int MAX_BINARY_BYTES = 25_599;

    private static final int HEADER_BYTES = 8;
    private static final int MASK = 0x6d;
    private static final int LONGEST_CHECKSUM = "-2147483648 ".length();
    private static final String UNUSED_ADDRESS = "0 ";
    private static final Pattern TEXT = Pattern.compile("(?s)(-?[0-9]{1,10}) ( *[^ \0]+ \n*([^\n\0]+)[^\0]*)");

    /** The games' text boxes copy each word into 96 bytes. */
    private static final Pattern LONG_WORD = Pattern.compile("[^ ]{90}(?=[^ ])");

    private ChecksummedMotd() {}

    public static byte[] text(String message) {
        byte[] rest = cut(UNUSED_ADDRESS + showable(message), MAX_TEXT_BYTES - LONGEST_CHECKSUM);
        return (checksum(rest) + " " + new String(rest, ISO_8859_1)).getBytes(ISO_8859_1);
    }

    public static byte[] binary(String message) {
        byte[] text = cut(showable(message), MAX_BINARY_BYTES - HEADER_BYTES - Integer.BYTES);
        byte[] data = Arrays.copyOf(text, (text.length / Integer.BYTES + 1) * Integer.BYTES);
        return masked(ByteBuffer.allocate(HEADER_BYTES + data.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(checksum(data))
                .putInt(data.length)
                .put(data)
                .array());
    }

    /** The message, if the game would accept the file. */
    public static Optional<String> readText(byte[] file) {
        Matcher parts = TEXT.matcher(new String(file, ISO_8859_1));
        return file.length <= MAX_TEXT_BYTES
                        && parts.matches()
                        && Long.parseLong(parts.group(1))
                                == checksum(parts.group(2).getBytes(ISO_8859_1))
                ? Optional.of(parts.group(3))
                : Optional.empty();
    }

    /** The message, if the game would accept the file. */
    public static Optional<String> readBinary(byte[] file) {
        if (file.length <= HEADER_BYTES || file.length > MAX_BINARY_BYTES) {
            return Optional.empty();
        }
        ByteBuffer clear = ByteBuffer.wrap(masked(file)).order(ByteOrder.LITTLE_ENDIAN);
        int checksum = clear.getInt();
        int size = clear.getInt();
        if (size < 1 || size > clear.remaining()) {
            return Optional.empty();
        }
        byte[] data = Arrays.copyOfRange(clear.array(), HEADER_BYTES, HEADER_BYTES + size);
        String text = new String(data, ISO_8859_1);
        return checksum == checksum(data) && text.contains("\0")
                ? Optional.of(text.substring(0, text.indexOf('\0')))
                : Optional.empty();
    }

    /** One line that is not empty. A backslash would start one of the games' tags, and at the end skip the zero. */
    private static String showable(String message) {
        String line = message.replaceAll("[\\p{Cc}\\p{Z}]+", " ")
                .replaceAll("[\u2018\u2019]", "'")
                .replaceAll("[\u201c\u201d]", "\"")
                .replaceAll("[\u2013\u2014]", "-")
                .replace('\\', '/')
                .strip();
        return line.isEmpty() ? "Welcome." : LONG_WORD.matcher(line).replaceAll("$0 ");
    }

    private static byte[] cut(String text, int atMost) {
        byte[] bytes = text.getBytes(ISO_8859_1);
        return Arrays.copyOf(bytes, Math.min(bytes.length, atMost));
    }

    /** The games' checksum of names and paths, so it is blind to ASCII letter case and to the kind of slash. */
    private static int checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        for (byte next : bytes) {
            crc.update(next >= 'A' && next <= 'Z' ? next + ('a' - 'A') : next == '/' ? '\\' : next);
        }
        return ~(int) crc.getValue();
    }

    private static byte[] masked(byte[] bytes) {
        byte[] masked = new byte[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            masked[i] = (byte) (bytes[i] ^ MASK);
        }
        return masked;
    }
}
