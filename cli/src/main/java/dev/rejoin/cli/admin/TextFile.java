package dev.rejoin.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.cli.terminal.CommandException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a short file that an admin names. */
final class TextFile {
    private static final int MAX_BYTES = 32_768;

    private TextFile() {}

    /** {@code -} is standard input. A byte order mark and the last line break are dropped. */
    static String read(Path file, String what) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes(file, what)))
                    .toString()
                    .replaceFirst("^\\uFEFF", "")
                    .replaceFirst("\\r?\\n\\z", "");
        } catch (CharacterCodingException e) {
            throw new CommandException(file + " is not UTF-8 text.", e);
        }
    }

    static byte[] bytes(Path file, String what) {
        try (InputStream in = file.toString().equals("-") ? System.in : Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new CommandException(file + " is too long for " + what + ": over " + MAX_BYTES + " bytes.");
            }
            return bytes;
        } catch (IOException e) {
            throw CommandException.of("read " + what, e);
        }
    }
}
