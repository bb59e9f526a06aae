package dev.rejoin.lobby.server;

import dev.rejoin.contracts.api.DisplayNames;

/** For a server's texts that are made to fit, and not refused. */
public final class ServerTexts {
    /** Stands for the name of a server or a player where there is none to show. */
    public static final String UNNAMED = "unnamed";

    private ServerTexts() {}

    public static String visible(String name) {
        return DisplayNames.sanitized(name).orElse(UNNAMED);
    }

    public static String cut(String text, int codePoints) {
        return text.codePointCount(0, text.length()) <= codePoints
                ? text
                : text.substring(0, text.offsetByCodePoints(0, codePoints));
    }
}
