package dev.rejoin.wire.gamespy;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.Properties;

/** Bytes that the client SDK sent. */
public final class Captures {
    private Captures() {}

    public static byte[] of(String name) {
        try (InputStream in = Captures.class.getResourceAsStream("/gamespy/list-captures.properties")) {
            Properties captures = new Properties();
            captures.load(in);
            return HexFormat.of().parseHex(captures.getProperty(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
