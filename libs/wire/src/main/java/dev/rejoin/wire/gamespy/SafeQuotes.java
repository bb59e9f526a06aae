package dev.rejoin.wire.gamespy;

/** A server's words in the message of an exception, which may reach a terminal or a log. */
public final class SafeQuotes {
    private static final int LENGTH = 300;

    private SafeQuotes() {}

    /** One short line, with a question mark for each control character. */
    public static String of(String text) {
        return text.substring(0, Math.min(text.length(), LENGTH)).replaceAll("\\p{Cc}", "?");
    }
}
