package dev.rejoin.wire.gamespy.browse;

import static dev.rejoin.fuzz.Checks.decodesAndEncodes;
import static dev.rejoin.fuzz.Checks.unlessRefused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import dev.rejoin.wire.DatagramFuzz;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.ByteWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** GameSpy's server lists, in both directions. */
final class BrowseFuzz {
    private static final String KEY = "HA6zkS";
    private static final String CHALLENGE = "c".repeat(25);
    private static final FromBrowser.Query QUERY =
            FromBrowser.Query.of("gmtest", "a = 1", List.of("hostname", "a"), FromBrowser.Query.PUSH);
    private static final ListEntry ENTRY =
            new ListEntry(DatagramFuzz.HOST, DatagramFuzz.HOST, true, true, Map.of("hostname", "Ramp"));

    private BrowseFuzz() {}

    static List<Target> targets() {
        ListWriter writer = new ListWriter(QUERY, KEY, CHALLENGE);
        byte[] answer = new ByteWriter()
                .bytes(writer.list(DatagramFuzz.HOST.getAddress(), List.of(ENTRY)))
                .bytes(writer.fields())
                .bytes(writer.update(ENTRY))
                .bytes(writer.details(ENTRY))
                .bytes(writer.removal(DatagramFuzz.HOST))
                .bytes(writer.keepalive())
                .toBytes();
        return List.of(
                Target.of(
                        "from-browser",
                        BrowseFuzz::fromBrowser,
                        QUERY.encode(),
                        new FromBrowser.Query("a", "b", "12345678", "", List.of(), FromBrowser.Query.LIMITED | 8, 5)
                                .encode(),
                        new FromBrowser.Details(DatagramFuzz.HOST).encode(),
                        new FromBrowser.Send(DatagramFuzz.HOST, "hi").encode()),
                Target.of("list-reader", sample -> readsList(sample.bytes()), answer),
                Target.of(
                        "list-plaintext",
                        sample -> readsList(ListAnswers.enciphered(QUERY, KEY, sample.bytes())),
                        ListAnswers.deciphered(QUERY, KEY, CHALLENGE, answer)),
                Target.ofText(
                        "list-entry",
                        BrowseFuzz::entry,
                        String.join(Sample.GAP, "host", "hostname", "Ramp", "a", "1"),
                        String.join(Sample.GAP, "host", "hostname", "x".repeat(2100), "a", "y".repeat(2100))),
                Target.of("list-v1", BrowseFuzz::version1, ListV1.compact(List.of(DatagramFuzz.HOST))),
                Target.of(
                        "request-v1",
                        BrowseFuzz::requestV1,
                        new ListRequestV1("gmtest", "3gMJOhl1", ListRequestV1.CLEAR, ListV1.COMPACT, "gmtest", "a = 1")
                                .encode()),
                Target.of(
                        "enctype2",
                        BrowseFuzz::enctype2,
                        Enctype2.encrypt(KEY, "12345678", ListV1.compact(List.of(DatagramFuzz.HOST)))));
    }

    private static boolean fromBrowser(Sample sample) {
        byte[] frame = sample.bytes();
        FromBrowser.decode(frame)
                .ifPresent(
                        read -> assertThat(frame).hasSize(ByteReader.of(frame).u16()));
        if (frame.length >= 2) {
            ByteBuffer.wrap(frame).putShort((short) frame.length);
        }
        Optional<FromBrowser> message = decodesAndEncodes(frame, FromBrowser::decode, FromBrowser::encode);
        if (message.orElse(null) instanceof FromBrowser.Query query
                && query.fields().size() <= ListWriter.MAX_FIELDS) {
            // The browser chooses the fields and half of the cipher's key.
            byte[] list = new ListWriter(query, KEY, CHALLENGE).list(DatagramFuzz.HOST.getAddress(), List.of(ENTRY));
            assertThat(read(list, query).entries()).hasSize(query.has(FromBrowser.Query.NO_LIST) ? 0 : 1);
        }
        return message.isPresent();
    }

    private static boolean readsList(byte[] answer) throws Exception {
        String text = new String(answer, ISO_8859_1);
        assertThat(ListReader.startsWithHeader(text) && ListReader.errorIn(text).isPresent())
                .isFalse();
        Optional<ListReader> reader =
                unlessRefused(IOException.class, () -> ListReader.read(new ByteArrayInputStream(answer), QUERY, KEY));
        if (reader.isPresent()) {
            int items = reader.get().entries().size();
            while (unlessRefused(IOException.class, reader.get()::next).isPresent()) {
                items++;
            }
            assertThat(items).isLessThan(answer.length / 3);
        }
        return reader.isPresent();
    }

    /** Whatever a host reports, its entry fits a game's buffer and leaves the next one whole. */
    private static boolean entry(Sample sample) throws IOException {
        List<Sample> parts = sample.parts();
        Map<String, String> keys = new LinkedHashMap<>();
        for (int i = 1; i + 1 < parts.size(); i += 2) {
            keys.put(parts.get(i).utf8(), parts.get(i + 1).utf8());
        }
        InetSocketAddress address = new InetSocketAddress(
                ByteReader.of(Arrays.copyOf(sample.bytes(), 4)).ip(), 6500);
        ListEntry entry = new ListEntry(address, null, true, false, keys);
        ListWriter writer = new ListWriter(QUERY, KEY, CHALLENGE);
        ListReader reader = read(
                new ByteWriter()
                        .bytes(writer.list(address.getAddress(), List.of(entry, ENTRY)))
                        .bytes(writer.fields())
                        .bytes(writer.update(entry))
                        .bytes(writer.details(entry))
                        .bytes(writer.keepalive())
                        .toBytes(),
                QUERY);

        assertThat(reader.entries()).hasSize(2);
        assertThat(reader.entries().get(1).keys()).containsEntry("hostname", "Ramp");
        assertThat(((ListReader.Update) reader.next()).entry().keys()).containsOnlyKeys(QUERY.fields());
        Map<String, String> details =
                ((ListReader.Update) reader.next()).entry().keys();
        assertThat(details).hasSizeLessThanOrEqualTo(keys.size());
        if (keys.containsKey("a") && sample.length() < 1000) {
            assertThat(details).containsKey("a");
        }
        assertThat(reader.next()).isInstanceOf(ListReader.Keepalive.class);
        return !keys.isEmpty();
    }

    private static boolean version1(Sample sample) {
        return decodesAndEncodes(sample.bytes(), ListV1::readCompact, ListV1::compact)
                .isPresent();
    }

    private static boolean requestV1(Sample sample) {
        String text = new String(sample.bytes(), ISO_8859_1);
        Optional<ListRequestV1> request = ListRequestV1.parse(text);
        request.ifPresent(read -> {
            assertThat(text.contains(read.filter()) && text.contains(read.forGame()))
                    .isTrue();
            assertThat(read.forGame() + read.fromGame() + read.mode()).doesNotContain("\\");
            assertThat(ListRequestV1.isComplete(text + BackslashPairs.FINAL)).isTrue();
        });
        return request.isPresent();
    }

    private static boolean enctype2(Sample sample) {
        Optional<byte[]> plain = Enctype2.decrypt(KEY, sample.bytes());
        plain.ifPresent(bytes -> assertThat(Enctype2.decrypt(KEY, Enctype2.encrypt(KEY, CHALLENGE, bytes)))
                .contains(bytes));
        return plain.isPresent();
    }

    private static ListReader read(byte[] answer, FromBrowser.Query query) {
        try {
            return ListReader.read(new ByteArrayInputStream(answer), query, KEY);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
