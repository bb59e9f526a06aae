package dev.rejoin.wire.quake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.rejoin.wire.gamespy.BackslashPairs;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code status} request and its reply. */
public final class StatusCodec {
    /** The most that mvdsv puts into a reply, rounded up. */
    public static final int MAX_BYTES = 8192;

    private static final byte[] HEADER = OutOfBand.of("n\\");
    private static final byte[] REQUEST = OutOfBand.of("status");
    private static final String SPECTATOR_MARK = "\\s\\";
    private static final int SPECTATOR_FRAGS = -9999;
    private static final String NUMBER = "(-?[0-9]{1,9})";
    private static final String QUOTED = "\"([^\"]*)\"";

    /** Older servers ignore the request's mask, and send no team and no flag. */
    private static final Pattern CLIENT =
            Pattern.compile(String.join(" ", NUMBER, NUMBER, NUMBER, NUMBER, QUOTED, QUOTED, NUMBER, NUMBER)
                    + ("(?: " + QUOTED + ")?").repeat(2));

    private StatusCodec() {}

    /** 87 asks for the server's info, its players and spectators, and their teams and flags. */
    public static byte[] request() {
        return OutOfBand.of("status 87\n");
    }

    public static boolean isRequest(byte[] bytes) {
        return OutOfBand.startsWith(bytes, REQUEST);
    }

    /** Cheap, and true of all that {@link #decode} reads. */
    public static boolean isReply(byte[] bytes) {
        return bytes.length <= MAX_BYTES && OutOfBand.startsWith(bytes, HEADER);
    }

    /** Skips the lines that describe no client, as mods add their own. Of a repeated key the first counts, as in the game. */
    public static Optional<ServerStatus> decode(byte[] bytes) {
        if (!isReply(bytes)) {
            return Optional.empty();
        }
        String text = new String(bytes, HEADER.length, bytes.length - HEADER.length, ISO_8859_1);
        int end = text.indexOf('\0');
        String[] lines = (end < 0 ? text : text.substring(0, end)).split("\n", -1);
        String[] fields = lines[0].split("\\\\", -1);
        Map<String, String> info = new LinkedHashMap<>();
        for (int i = 0; i + 1 < fields.length; i += 2) {
            if (!fields[i].isEmpty()) {
                info.putIfAbsent(fields[i], fields[i + 1]);
            }
        }
        List<ServerStatus.Client> clients = Arrays.stream(lines)
                .skip(1)
                .map(CLIENT::matcher)
                .filter(Matcher::lookingAt)
                .map(StatusCodec::client)
                .toList();
        return info.isEmpty() ? Optional.empty() : Optional.of(new ServerStatus(info, clients));
    }

    /** The format has no escapes: no text may hold a backslash, a quote, a newline or a NUL. */
    public static byte[] encode(ServerStatus status) {
        StringBuilder text =
                new StringBuilder("n" + BackslashPairs.of(status.info()).text() + "\n");
        status.clients().forEach(client -> text.append(line(client)).append('\n'));
        return OutOfBand.of(text.append('\0').toString());
    }

    private static String line(ServerStatus.Client client) {
        boolean watching = client.spectator();
        return String.format(
                Locale.ROOT,
                "%d %d %d %d \"%s\" \"%s\" %d %d \"%s\"%s",
                client.userId(),
                watching ? SPECTATOR_FRAGS : client.frags(),
                client.minutes(),
                watching ? -client.ping() : client.ping(),
                (watching ? SPECTATOR_MARK : "") + client.name(),
                client.skin(),
                client.topColour(),
                client.bottomColour(),
                client.team(),
                client.flag().isEmpty() ? "" : " \"" + client.flag() + '"');
    }

    private static ServerStatus.Client client(Matcher line) {
        String name = line.group(5);
        boolean watching = name.startsWith(SPECTATOR_MARK);
        return new ServerStatus.Client(
                Integer.parseInt(line.group(1)),
                watching ? 0 : Integer.parseInt(line.group(2)),
                Integer.parseInt(line.group(3)),
                Math.abs(Integer.parseInt(line.group(4))),
                watching ? name.substring(SPECTATOR_MARK.length()) : name,
                line.group(6),
                Integer.parseInt(line.group(7)),
                Integer.parseInt(line.group(8)),
                requireNonNullElse(line.group(9), ""),
                watching,
                requireNonNullElse(line.group(10), ""));
    }
}
