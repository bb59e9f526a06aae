package dev.rejoin.wire.gamespy.chat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One line. Whatever its parts hold, it is written as one line with the same number of parameters.
 *
 * @param source empty if the line names none
 * @param text the last parameter, if it follows a colon
 */
public record IrcLine(
        String source,
        String command,
        List<String> words,
        @Nullable String text) {
    /** The server's name. */
    public static final String SERVER = "s";

    public IrcLine {
        words = List.copyOf(words);
    }

    public static IrcLine of(String command, String... words) {
        return new IrcLine("", command, List.of(words), null);
    }

    public static IrcLine reply(int number, String... words) {
        return of(String.format(Locale.ROOT, "%03d", number), words).from(SERVER);
    }

    /** Never fails. A blank line has an empty command. */
    public static IrcLine parse(String line) {
        int colon = line.indexOf(" :");
        List<String> words =
                new ArrayList<>(Arrays.asList((colon < 0 ? line : line.substring(0, colon)).split(" ", -1)));
        words.removeIf(String::isEmpty);
        String source = !words.isEmpty() && words.get(0).startsWith(":")
                ? words.remove(0).substring(1)
                : "";
        String command = words.isEmpty() ? "" : words.remove(0).toUpperCase(Locale.ROOT);
        return new IrcLine(source, command, words, colon < 0 ? null : line.substring(colon + 2));
    }

    public IrcLine from(String newSource) {
        return new IrcLine(newSource, command, words, text);
    }

    public IrcLine saying(String newText) {
        return new IrcLine(source, command, words, newText);
    }

    /** How many parameters there are, the text included. */
    public int size() {
        return words.size() + (text == null ? 0 : 1);
    }

    /** Counts from 0, the text included. It is empty if there is no such parameter. */
    public String parameter(int index) {
        if (index < words.size()) {
            return words.get(index);
        }
        return index == words.size() && text != null ? text : "";
    }

    /** The nick in the source. */
    public String nick() {
        return source.split("!", 2)[0];
    }

    /** Without the line's end. */
    public String written() {
        StringBuilder line = new StringBuilder(source.isEmpty() ? "" : ":" + word(source) + " ").append(word(command));
        words.forEach(word -> line.append(' ').append(word(word)));
        if (text != null) {
            line.append(" :");
            text.codePoints().forEach(c -> line.append(c == '\r' || c == '\n' || c == 0 ? ' ' : latin1(c)));
        }
        return line.toString();
    }

    private static String word(String word) {
        StringBuilder safe = new StringBuilder();
        word.codePoints().forEach(c -> safe.append(c <= ' ' || (c == ':' && safe.isEmpty()) ? '_' : latin1(c)));
        return safe.isEmpty() ? "*" : safe.toString();
    }

    private static char latin1(int codePoint) {
        return codePoint > 0xff ? '?' : (char) codePoint;
    }
}
