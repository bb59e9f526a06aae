package dev.rejoin.contracts.serverkey;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.rejoin.contracts.error.Refusal;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An answer as mvdsv reads it: lines of {@code Key:Value}. It looks at no HTTP status, so under {@link #BASE_PATH} the
 * gateway and the services write every {@link Refusal} in this form too.
 */
public final class MvdsvReply {
    /** A server's {@code sv_www_address}, after the game's URL. Requests under it are {@code multipart/form-data}. */
    public static final String BASE_PATH = "/v1/mvdsv";

    /**
     * Where KTX sends the stats of a match. No other request may be as large. It has two parts for each of 32 players,
     * which {@code server.tomcat.max-part-count} must allow.
     */
    public static final String STATS_UPLOAD_PATH = BASE_PATH + "/ServerApi/UploadGameStats";

    public static final String CONTENT_TYPE = "text/plain";

    /** mvdsv prints a value from a buffer of 1,024 bytes. */
    private static final int MAX_VALUE_LENGTH = 400;

    private final StringBuilder lines = new StringBuilder();

    private MvdsvReply() {}

    public static MvdsvReply success() {
        return new MvdsvReply().with("Result", "Success");
    }

    /** A player who logs in reads the message. Of an upload's answer, mvdsv shows only the broadcast. */
    public static MvdsvReply of(Refusal refusal, String path) {
        MvdsvReply reply = new MvdsvReply().with("Result", "Failure").with("Message", refusal.detail());
        return isStatsUpload(path) ? reply.withBroadcast("This match was not recorded. " + refusal.detail()) : reply;
    }

    public static Map<String, String> headersOf(Refusal refusal) {
        Map<String, String> headers = new LinkedHashMap<>(refusal.headers());
        headers.put("Content-Type", CONTENT_TYPE);
        return headers;
    }

    /** Whether a request for this path, with or without a game's prefix, is answered in this form. */
    public static boolean isFor(String path) {
        return path.contains(BASE_PATH + "/");
    }

    /** With or without a game's prefix. */
    public static boolean isStatsUpload(String path) {
        return path.endsWith(STATS_UPLOAD_PATH);
    }

    /** Everyone on the server reads it. */
    public MvdsvReply withBroadcast(String text) {
        return with("Broadcast", "Rejoin: " + text);
    }

    /** Whatever the value, it stays one line. A {@code $} would continue it, and mvdsv takes a {@code %} for a format. */
    public MvdsvReply with(String key, String value) {
        String safe = value.replaceAll("[^ -~]|[$%]", "?");
        lines.append(key)
                .append(':')
                .append(safe, 0, Math.min(safe.length(), MAX_VALUE_LENGTH))
                .append('\n');
        return this;
    }

    public byte[] bytes() {
        return lines.toString().getBytes(US_ASCII);
    }
}
