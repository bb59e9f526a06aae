package dev.rejoin.contracts.game;

import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Explains a mistake that comes from a space that only looks like one, as text pasted from a web page has. */
final class OddSpaces {
    private static final Pattern ODD = Pattern.compile("[\\p{Zs}&&[^ ]]");

    private OddSpaces() {}

    /** Such spaces are fine within a text or a comment, so one is blamed only if a plain one changes the outcome. */
    static Optional<GameFileException> blame(String file, String text, Consumer<String> read) {
        int[] places = ODD.matcher(text)
                .results()
                .mapToInt(java.util.regex.MatchResult::start)
                .toArray();
        if (places.length == 0) {
            return Optional.empty();
        }
        String asTyped = outcome(text, read);
        if (outcome(plain(text), read).equals(asTyped)) {
            return Optional.empty();
        }
        int low = 0;
        int high = places.length - 1;
        while (low < high) {
            int middle = (low + high) / 2;
            int end = places[middle] + 1;
            if (outcome(plain(text.substring(0, end)) + text.substring(end), read)
                    .equals(asTyped)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return Optional.of(mistakeAt(file, text, places[low]));
    }

    private static GameFileException mistakeAt(String file, String text, int place) {
        int space = text.charAt(place);
        return new GameFileException(
                file,
                FileText.lineAt(text, text.codePointCount(0, place)),
                "column %d has U+%04X (%s), which YAML does not take for a space. Type a plain space."
                        .formatted(
                                text.codePointCount(text.lastIndexOf('\n', place) + 1, place) + 1,
                                space,
                                Character.getName(space).toLowerCase(Locale.ROOT)));
    }

    private static String outcome(String text, Consumer<String> read) {
        try {
            read.accept(text);
            return "";
        } catch (GameFileException e) {
            return plain(String.valueOf(e.getMessage()));
        }
    }

    private static String plain(String text) {
        return ODD.matcher(text).replaceAll(" ");
    }
}
