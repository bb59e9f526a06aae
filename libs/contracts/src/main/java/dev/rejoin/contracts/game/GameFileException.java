package dev.rejoin.contracts.game;

/** A mistake in a game file. The message has the form {@code file:line: cause}. */
public final class GameFileException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** 0 for a mistake of the whole file. */
    final int line;

    public GameFileException(String file, String cause) {
        this(file, 0, cause);
    }

    GameFileException(String file, int line, String cause) {
        // The parser's messages quote the character that it stopped at, which may be a line break.
        super((file + (line == 0 ? "" : ":" + line) + ": " + cause).replaceAll("\\p{Cc}", " "));
        this.line = line;
    }
}
