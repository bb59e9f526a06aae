package dev.rejoin.wire.gamespy.browse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.SafeQuotes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A browser's side of one query. It reads what {@link ListWriter} writes, and blocks as its stream does. */
public final class ListReader {
    /** What may follow a list. */
    public sealed interface Push {}
    /** A new or changed server, or the details that were asked for. */
    public record Update(ListEntry entry) implements Push {}

    public record Removal(InetSocketAddress server) implements Push {}
    /** To be answered with {@link FromBrowser.Keepalive}. */
    public record Keepalive() implements Push {}

    private final ByteReader in;
    private final InetAddress seenAs;
    private final int defaultPort;
    private final List<ListEntry> entries = new ArrayList<>();
    private List<String> pushedFields = List.of();

    private ListReader(InputStream stream, FromBrowser.Query query, String titleKey) {
        ByteReader clear = new ByteReader(() -> nextByte(stream));
        int first = clear.u8();
        if (first == BrowseFrames.ERROR.charAt(0)) {
            throw new UncheckedIOException(new IOException(SafeQuotes.of((char) first + clear.string())));
        }
        clear.text(first ^ BrowseFrames.PREAMBLE_MASK);
        ListCipher cipher =
                new ListCipher(titleKey, query.challenge(), clear.text(clear.u8() ^ BrowseFrames.CHALLENGE_MASK));
        in = new ByteReader(() -> cipher.decrypt(clear.u8()));
        seenAs = in.ip();
        defaultPort = in.u16();
        if (!query.has(FromBrowser.Query.NO_LIST)) {
            List<String> fields = readFields(in);
            if (in.u8() != 0) {
                throw new IllegalArgumentException("it has common values");
            }
            Stream.generate(() -> EntryCodec.read(in, fields, defaultPort, true))
                    .takeWhile(Optional::isPresent)
                    .forEachOrdered(entry -> entries.add(entry.orElseThrow()));
        }
    }
    /** Reads the list, once the query has been sent. The master's refusal is an exception with its text. */
    public static ListReader read(InputStream stream, FromBrowser.Query query, String titleKey) throws IOException {
        return reading(() -> new ListReader(stream, query, titleKey));
    }
    /** Whether an answer, as Latin-1, has the whole clear header of a list without game flags. It takes no key to tell. */
    public static boolean startsWithHeader(String answer) {
        if (!answer.startsWith("\0\0", 1)) {
            return false;
        }
        int challengeAt = 1 + (answer.charAt(0) ^ BrowseFrames.PREAMBLE_MASK);
        return answer.length() > challengeAt
                && answer.length() > challengeAt + (answer.charAt(challengeAt) ^ BrowseFrames.CHALLENGE_MASK);
    }

    /** The cause, if an answer is a refusal. */
    public static Optional<String> errorIn(String answer) {
        return answer.startsWith(BrowseFrames.ERROR)
                ? Optional.of(answer.substring(BrowseFrames.ERROR.length()).replace("\0", ""))
                : Optional.empty();
    }

    /** The browser's own public address. */
    public InetAddress seenAs() {
        return seenAs;
    }

    public List<ListEntry> entries() {
        return List.copyOf(entries);
    }

    public Push next() throws IOException {
        return reading(this::readPush);
    }

    private Push readPush() {
        while (true) {
            int length = in.u16();
            if (length < BrowseFrames.HEADER_BYTES || length > BrowseFrames.MAX_BYTES) {
                throw new IllegalArgumentException("a message has " + length + " bytes");
            }
            int type = in.u8();
            ByteReader body =
                    ByteReader.of(in.text(length - BrowseFrames.HEADER_BYTES).getBytes(ISO_8859_1));
            switch (type) {
                case BrowseFrames.FIELDS -> pushedFields = readFields(body);
                case BrowseFrames.UPDATE -> {
                    return new Update(EntryCodec.read(body, pushedFields, defaultPort, false)
                            .orElseThrow(() -> new IllegalArgumentException("an update has no server")));
                }
                case BrowseFrames.KEEPALIVE -> {
                    return new Keepalive();
                }
                case BrowseFrames.REMOVAL -> {
                    return new Removal(body.address());
                }
                default -> throw new IllegalArgumentException("a message has the type " + type);
            }
        }
    }

    private static List<String> readFields(ByteReader in) {
        List<String> fields = new ArrayList<>();
        for (int left = in.u8(); left > 0; left--) {
            if (in.u8() != 0) {
                throw new IllegalArgumentException("a field is not a string; is the title's key right?");
            }
            fields.add(in.string());
        }
        return fields;
    }

    private static int nextByte(InputStream stream) {
        try {
            return stream.read();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> T reading(Supplier<T> reading) throws IOException {
        try {
            return reading.get();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (BufferUnderflowException e) {
            throw new IOException("The master's answer ends early.", e);
        } catch (IllegalArgumentException e) {
            throw new IOException("The master's answer cannot be read: " + e.getMessage(), e);
        }
    }
}
