package dev.rejoin.cli.terminal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Keeps other people's text from steering a terminal. */
public final class Terminal {
    private Terminal() {}

    /** Replaces control characters, line breaks and the marks that reorder text. */
    public static String plain(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]", "?");
    }

    /** Lines of aligned columns. */
    public static List<String> table(List<List<String>> rows) {
        List<List<String>> cells = rows.stream()
                .map(row -> row.stream().map(Terminal::plain).toList())
                .toList();
        Map<Integer, Integer> widths = new HashMap<>();
        cells.forEach(row -> IntStream.range(0, row.size())
                .forEach(column -> widths.merge(column, row.get(column).length(), Math::max)));
        return cells.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> row.get(column)
                                + " "
                                        .repeat(widths.getOrDefault(column, 0)
                                                - row.get(column).length()))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }
}
