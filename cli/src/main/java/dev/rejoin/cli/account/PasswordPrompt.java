package dev.rejoin.cli.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.Console;
import java.io.IOException;
import java.util.Optional;

/** Reads a password from the terminal without an echo, or as the first line of standard input. */
final class PasswordPrompt {
    private static final int MAX_BYTES = 4096;

    private PasswordPrompt() {}

    static String read() {
        return Terminal.isAttached(Terminal.INPUT) ? typed("Password: ") : piped();
    }

    /** There is no way to recover a mistyped password, so a terminal asks twice. */
    static String readNew() {
        String password = read();
        if (Terminal.isAttached(Terminal.INPUT) && !password.equals(typed("Password again: "))) {
            throw new CommandException("The two passwords differ.");
        }
        return password;
    }

    private static String typed(String prompt) {
        Console console = Optional.ofNullable(System.console())
                .orElseThrow(() -> new CommandException(
                        "With the output redirected, the password would show as you type it. Pipe it in instead."));
        char[] typed = console.readPassword("%s", prompt);
        return nonEmpty(typed == null ? "" : new String(typed));
    }

    private static String piped() {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try {
            for (int next = System.in.read(); next >= 0 && next != '\n'; next = System.in.read()) {
                if (line.size() == MAX_BYTES) {
                    throw new CommandException("The password is longer than " + MAX_BYTES + " bytes.");
                }
                line.write(next);
            }
        } catch (IOException e) {
            throw CommandException.of("read the password", e);
        }
        return nonEmpty(line.toString(UTF_8).replaceFirst("\r$", ""));
    }

    private static String nonEmpty(String password) {
        if (password.isEmpty()) {
            throw new CommandException("No password was given. Type it at the prompt, or pipe it in as one line.");
        }
        return password;
    }
}
