package dev.rejoin.wire.gamespy.browse;

import dev.rejoin.wire.gamespy.ByteWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** The master's answer to one query. Each result continues one cipher stream, so all must be sent, in order, {@link #list} first. */
public final class ListWriter {
    /** Their number goes into a byte. */
    public static final int MAX_FIELDS = 255;
    /** A list ends with the entry that takes it past this, which is some 10,000 servers. */
    public static final int MAX_LIST_BYTES = 1_000_000;

    /** It starts with the game's flags, which are 0. */
    private static final int PREAMBLE_BYTES = 10;

    private final FromBrowser.Query query;
    private final String challenge;
    private final ListCipher cipher;
    /** @param challenge 25 random bytes, as GameSpy sent */
    public ListWriter(FromBrowser.Query query, String titleKey, String challenge) {
        this.query = query;
        this.challenge = challenge;
        this.cipher = new ListCipher(titleKey, query.challenge(), challenge);
    }
    /** In place of a list. It needs no key, and the connection is to be closed after it. */
    public static byte[] error(String text) {
        return new ByteWriter().string(BrowseFrames.ERROR + text).toBytes();
    }

    /** An entry without keys goes without values, which makes a game ask the host for them. */
    public byte[] list(InetAddress client, List<ListEntry> entries) {
        ByteWriter body = new ByteWriter().ip(client).u16(EntryCodec.DEFAULT_PORT);
        if (!query.has(FromBrowser.Query.NO_LIST)) {
            writeFieldNames(body).u8(0);
            for (int i = 0; i < entries.size() && body.size() < MAX_LIST_BYTES; i++) {
                ListEntry entry = entries.get(i);
                EntryCodec.writeFields(body, entry, entry.keys().isEmpty() ? List.of() : query.fields(), true);
            }
            EntryCodec.writeEnd(body);
        }
        return new ByteWriter()
                .u8(BrowseFrames.PREAMBLE_MASK ^ PREAMBLE_BYTES)
                .bytes(new byte[PREAMBLE_BYTES])
                .u8(challenge.length() ^ BrowseFrames.CHALLENGE_MASK)
                .text(challenge)
                .bytes(cipher.encrypt(body.toBytes()))
                .toBytes();
    }
    /** Must come before the first {@link #update}, which a game reads by these fields. */
    public byte[] fields() {
        return frame(BrowseFrames.FIELDS, writeFieldNames(new ByteWriter()));
    }

    public byte[] update(ListEntry entry) {
        ByteWriter body = new ByteWriter();
        EntryCodec.writeFields(body, entry, query.fields(), false);
        return frame(BrowseFrames.UPDATE, body);
    }

    public byte[] details(ListEntry entry) {
        ByteWriter body = new ByteWriter();
        EntryCodec.writeAllKeys(body, entry);
        return frame(BrowseFrames.UPDATE, body);
    }

    public byte[] removal(InetSocketAddress server) {
        return frame(BrowseFrames.REMOVAL, new ByteWriter().address(server));
    }

    public byte[] keepalive() {
        return frame(BrowseFrames.KEEPALIVE, new ByteWriter());
    }

    private ByteWriter writeFieldNames(ByteWriter out) {
        out.u8(query.fields().size());
        query.fields().forEach(field -> out.u8(0).string(field));
        return out;
    }

    private byte[] frame(int type, ByteWriter body) {
        return cipher.encrypt(BrowseFrames.of(type, body));
    }
}
