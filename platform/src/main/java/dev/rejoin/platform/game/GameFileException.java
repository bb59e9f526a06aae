package dev.rejoin.platform.game;

/** A mistake in a game file. The message has the form {@code file:line: cause}. */
public final class GameFileException extends RuntimeException {
    private static final long serialVersionUID = 1;

    GameFileException(String file, int line, String cause) {
        super(file + ":" + line + ": " + cause);
    }

    GameFileException(String file, String cause) {
        super(file + ": " + cause);
    }
}
