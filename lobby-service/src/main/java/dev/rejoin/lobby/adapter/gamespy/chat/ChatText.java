package dev.rejoin.lobby.adapter.gamespy.chat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.contracts.game.ChatQuirks;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Text that people read, on its way to a game or from one. A game's text has one character for each byte. */
final class ChatText {
    private static final String ACTION = "\001ACTION ";

    /** Peer reads a line that starts like this as a command. */
    private static final String COMMAND = "@@@";

    /** How Peer says that a player is ready, or that the match starts. Neither has room for words. */
    private static final Pattern PEER_COMMAND =
            Pattern.compile("@@@NFO \\\\\\$flags\\$\\\\[a-zA-Z]{0,3}\\\\?|@@@GML [0-9.]{7,15}(/OLD)?");

    private ChatText() {}

    static boolean isPeerCommand(String text) {
        return PEER_COMMAND.matcher(text).matches();
    }

    /** What one game says, as lines that the others can take. */
    static List<String> fromGame(ChatQuirks quirks, String text) {
        if (text.startsWith(ACTION) && text.endsWith("\001")) {
            return wrap(quirks, text.substring(ACTION.length(), text.length() - 1), quirks.lineLength()).stream()
                    .map(line -> ACTION + line + "\001")
                    .toList();
        }
        return wrap(quirks, text, quirks.lineLength());
    }

    /** The same for text from the HTTP API. */
    static List<String> fromApi(ChatQuirks quirks, String text, int maxLength) {
        String bytes = new String(text.getBytes(quirks.utf8() ? UTF_8 : ISO_8859_1), ISO_8859_1);
        return bytes.lines()
                .filter(line -> !line.isBlank())
                .flatMap(line -> wrap(quirks, noCommand(line), Math.min(maxLength, quirks.lineLength())).stream())
                .toList();
    }

    /** The HTTP API's lines have no control characters. */
    static String toApi(ChatQuirks quirks, String text) {
        String line = text.startsWith(ACTION) ? "* " + text.substring(ACTION.length()) : text;
        return (quirks.utf8() ? new String(line.getBytes(ISO_8859_1), UTF_8) : line)
                .replace('\t', ' ')
                .replaceAll("[\\p{Cc}\\u2028\\u2029]", "");
    }

    private static List<String> wrap(ChatQuirks quirks, String text, int length) {
        List<String> lines = new ArrayList<>();
        String rest = ChatNames.replaceAny(text, quirks.unsafeInLines(), '?');
        while (rest.length() > length) {
            int space = rest.lastIndexOf(' ', length);
            int end = space > length / 2 ? space : length;
            while (quirks.utf8() && end > length - 3 && (rest.charAt(end) & 0xc0) == 0x80) {
                end--;
            }
            lines.add(rest.substring(0, end));
            rest = noCommand(rest.substring(end == space ? end + 1 : end));
        }
        if (lines.isEmpty() || !rest.isEmpty()) {
            lines.add(rest);
        }
        return lines;
    }

    private static String noCommand(String line) {
        return line.startsWith(COMMAND) ? " " + line : line;
    }
}
