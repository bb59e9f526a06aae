package dev.rejoin.contracts.game;

/** A mistake in a game file. The message has the form {@code file:line: cause}. */
public final class GameFileException extends RuntimeException {
    private static final long serialVersionUID = 1;

    GameFileException(String file, int line, String cause) {
        this(file + ":" + line, cause);
    }

    public GameFileException(String file, String cause) {
        // The parser's messages quote the character that it stopped at, which may be a line break.
        super((file + ": " + cause).replaceAll("\\p{Cc}", " "));
    }
}
