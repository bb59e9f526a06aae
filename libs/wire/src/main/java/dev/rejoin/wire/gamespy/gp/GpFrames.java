package dev.rejoin.wire.gamespy.gp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.wire.gamespy.BackslashPairs;
import java.util.ArrayList;
import java.util.List;

/** Cuts one connection's bytes into messages, however they arrive. */
public final class GpFrames {
    /** The longest buddy message, with room for its keys. */
    public static final int MAX_REQUEST = 4608;

    private static final String TEXT = "\\msg\\";
    private static final String STRAY_END = "final\\";

    private final int maxLength;
    private final StringBuilder pending = new StringBuilder();

    public GpFrames(int maxLength) {
        this.maxLength = maxLength;
    }

    /** The messages that these bytes complete. It throws an {@link IllegalArgumentException} at one that is too long. */
    public List<BackslashPairs> feed(byte[] bytes) {
        int searched = Math.max(0, pending.length() - BackslashPairs.FINAL.length());
        pending.append(new String(bytes, ISO_8859_1));
        List<BackslashPairs> messages = new ArrayList<>();
        int start = 0;
        for (int end = pending.indexOf(BackslashPairs.FINAL, searched);
                end >= 0;
                end = pending.indexOf(BackslashPairs.FINAL, start)) {
            requireFits(end - start);
            messages.add(parse(pending.substring(start, end)));
            start = end + BackslashPairs.FINAL.length();
        }
        pending.delete(0, start);
        requireFits(pending.length() - BackslashPairs.FINAL.length());
        return messages;
    }

    private void requireFits(int length) {
        if (length > maxLength) {
            throw new IllegalArgumentException("A message may have " + maxLength + " bytes.");
        }
    }

    /** Clients escape nothing. A last value of "final" leaves the real end behind, and a buddy's text may have backslashes. */
    private static BackslashPairs parse(String frame) {
        String text = frame.startsWith(STRAY_END) ? frame.substring(STRAY_END.length()) : frame;
        int at = text.startsWith("\\bm\\") ? text.indexOf(TEXT) : -1;
        return at < 0
                ? BackslashPairs.parse(text)
                : BackslashPairs.parse(text.substring(0, at)).with("msg", text.substring(at + TEXT.length()));
    }
}
