package dev.rejoin.cli.terminal;

import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that prints lines, which may hold other people's text. */
public abstract class Subcommand {
    @Spec
    protected CommandSpec spec;

    protected final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    protected final PrintWriter err() {
        return spec.commandLine().getErr();
    }

    protected final void print(String line) {
        out().println(Terminal.plain(line));
    }

    protected final void warn(String line) {
        err().println(Terminal.plain(line));
    }

    /** Ends the command with its usage, and the status 2. */
    protected final CommandLine.ParameterException usageError(String cause) {
        return new CommandLine.ParameterException(spec.commandLine(), cause);
    }
}
