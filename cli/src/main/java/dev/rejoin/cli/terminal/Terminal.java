package dev.rejoin.cli.terminal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Keeps other people's text from steering a terminal. */
public final class Terminal {
    public static final int INPUT = 0;
    public static final int ERRORS = 2;

    private static final Pattern STEERING =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u061c\\u200e\\u200f\\u202a-\\u202e\\u2066-\\u2069]");

    private static final Pattern NOT_ASCII = Pattern.compile("[^ -~]");

    private Terminal() {}

    /** Whether one standard stream is a terminal. Off Linux, Java can tell only whether input and output both are. */
    @SuppressWarnings("SystemConsoleNull") // Null without a terminal on 17 and 25, the JDKs that Rejoin supports.
    public static boolean isAttached(int descriptor) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString()
                    .matches("/dev/(pts/|tty|console).*");
        } catch (IOException e) {
            return System.console() != null;
        }
    }

    /** Replaces control characters, line breaks and the marks that reorder text. */
    public static String plain(String text) {
        return STEERING.matcher(text).replaceAll("?");
    }

    /** Escapes keep JSON whole in any locale, and harmless: it lets DEL and the 8-bit controls through. */
    public static String asciiJson(String json) {
        return NOT_ASCII.matcher(json).replaceAll(found -> Matcher.quoteReplacement(escaped(found.group())));
    }

    private static String escaped(String text) {
        return text.chars().mapToObj(unit -> "\\u%04x".formatted(unit)).collect(Collectors.joining());
    }

    /** Lines of aligned columns. */
    public static List<String> table(List<List<String>> rows) {
        Map<Integer, Integer> widths = new HashMap<>();
        rows.forEach(row -> IntStream.range(0, row.size())
                .forEach(column -> widths.merge(column, row.get(column).length(), Math::max)));
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(
                                column -> StringUtils.rightPad(plain(row.get(column)), widths.getOrDefault(column, 0)))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }
}
