package dev.rejoin.cli.terminal;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Ends a command with one line that names the cause. */
public final class CommandException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CommandException(String line) {
        super(line);
    }

    public CommandException(String line, Throwable cause) {
        super(line, cause);
    }

    /** The JDK's own message for a file is often its name alone. */
    public static CommandException of(String attempt, IOException cause) {
        String reason;
        if (cause instanceof AccessDeniedException denied) {
            reason = "permission denied for " + denied.getFile();
        } else if (cause instanceof NoSuchFileException missing) {
            reason = missing.getFile() + " does not exist";
        } else if (cause instanceof FileAlreadyExistsException existing) {
            reason = existing.getFile() + " is in the way";
        } else {
            reason = requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        }
        return new CommandException("Cannot " + attempt + ": " + reason + ".", cause);
    }
}
