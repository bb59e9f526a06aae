package dev.rejoin.contracts.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** Turns a file's bytes into text, however the editor saved them. */
final class FileText {
    private FileText() {}

    static String decode(String file, byte[] bytes) {
        Charset charset = charsetOf(bytes);
        CharBuffer text = CharBuffer.allocate(bytes.length);
        CoderResult result = charset.newDecoder().decode(ByteBuffer.wrap(bytes), text, true);
        String decoded = text.flip().toString().replace("\r\n", "\n").replace('\r', '\n');
        if (result.isError()) {
            // Guessing a code page would turn a name into another one without a word.
            throw new GameFileException(
                    file,
                    lineAt(decoded, decoded.length()),
                    "this line is not " + charset + ". Save the file as UTF-8.");
        }
        return decoded.startsWith("\uFEFF") ? decoded.substring(1) : decoded;
    }

    static int lineAt(String text, int codePoints) {
        return 1
                + (int) text.codePoints()
                        .limit(codePoints)
                        .filter(c -> c == '\n')
                        .count();
    }

    /** A game file starts with a byte order mark or with ASCII, so a zero byte there tells UTF-16 too. */
    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length < 2) {
            return UTF_8;
        }
        int first = bytes[0] & 0xff;
        int second = bytes[1] & 0xff;
        if ((first == 0xfe && second == 0xff) || (first == 0 && second != 0)) {
            return StandardCharsets.UTF_16BE;
        }
        if ((first == 0xff && second == 0xfe) || (first != 0 && second == 0)) {
            return StandardCharsets.UTF_16LE;
        }
        return UTF_8;
    }
}
