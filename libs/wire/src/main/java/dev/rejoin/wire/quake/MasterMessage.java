package dev.rejoin.wire.quake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Optional;

/** What servers and browsers send to a master. None holds anything that could be trusted, so only the kind is kept. */
public enum MasterMessage {
    PING("k\0"),
    HEARTBEAT("a\n1\n0\n"),
    SHUTDOWN("C\n"),
    LIST_REQUEST("c\n\0");

    /** No real message comes near this. */
    public static final int MAX_BYTES = 64;

    private final String text;
    private final Optional<MasterMessage> found = Optional.of(this);

    MasterMessage(String text) {
        this.text = text;
    }

    /** As mvdsv or ezQuake sends it. */
    public byte[] encode() {
        return text.getBytes(ISO_8859_1);
    }

    /** Goes by the first letter, which must stand alone. It allocates nothing. */
    public static Optional<MasterMessage> decode(byte[] bytes) {
        if (bytes.length == 0 || bytes.length > MAX_BYTES || (bytes.length > 1 && bytes[1] != '\n' && bytes[1] != 0)) {
            return Optional.empty();
        }
        return switch (bytes[0]) {
            case 'k' -> PING.found;
            case 'a' -> HEARTBEAT.found;
            case 'C' -> SHUTDOWN.found;
            case 'c' -> LIST_REQUEST.found;
            default -> Optional.empty();
        };
    }
}
