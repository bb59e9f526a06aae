package dev.rejoin.contracts.api;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a name needs so that other players can see and click it. Joiners, variation selectors and zero-width spaces may
 * stand inside one, as emoji, Persian and Thai need them. A character that this JDK does not know counts as visible.
 */
public final class DisplayNames {
    /** Spaces, and what is drawn as nothing and modifies no neighbour. */
    private static final String BLANK =
            "\\p{Z}\\u061c\\u115f\\u1160\\u180e\\u200b\\u200e\\u200f\\u2060-\\u2064\\u2800\\u3164\\ufeff\\uffa0";

    private static final Pattern BLANK_ENDS = Pattern.compile("\\A[%1$s]+|(?<![%1$s])[%1$s]+\\z".formatted(BLANK));
    private static final Pattern VISIBLE = Pattern.compile(
            "[^" + BLANK + "\\p{Cc}\\p{Cf}\\p{M}\\u2065\\ufff0-\\ufff8\\ufffc\\x{1d159}\\x{e0000}-\\x{e0fff}]");
    /** These turn the text around them, or break its line. */
    static final Pattern LAYOUT_CONTROL = Pattern.compile("[\\u061c\\u200e\\u200f\\u2028-\\u202e\\u2066-\\u206f]");

    private DisplayNames() {}

    /** For a name that cannot be refused. It is empty if nothing visible is left. */
    public static Optional<String> sanitized(String name) {
        return Optional.of(trimmed(LAYOUT_CONTROL.matcher(name).replaceAll(""))).filter(DisplayNames::isVisible);
    }

    static String trimmed(String name) {
        return BLANK_ENDS.matcher(name).replaceAll("");
    }

    static boolean isVisible(String name) {
        return VISIBLE.matcher(name).find();
    }
}
