package dev.rejoin.cli.browse;

import java.io.PrintWriter;
import java.util.function.IntConsumer;

/** One line on a terminal that is redrawn while servers answer, and then erased. */
final class ProgressLine implements IntConsumer, AutoCloseable {
    private static final long REDRAW_NANOS = 100_000_000;
    private final PrintWriter terminal;
    private final int total;
    private long drawnAt;
    private int width;

    ProgressLine(PrintWriter terminal, int total) {
        this.terminal = terminal;
        this.total = total;
        // Also loads what drawing needs before any ping is being timed.
        draw(0);
    }

    @Override
    public void accept(int answered) {
        if (System.nanoTime() - drawnAt >= REDRAW_NANOS) {
            draw(answered);
        }
    }

    private void draw(int answered) {
        String line = "Pinging: " + answered + " of " + total + " answered";
        terminal.append('\r').append(line).flush();
        width = line.length();
        drawnAt = System.nanoTime();
    }

    @Override
    public void close() {
        terminal.append('\r').append(" ".repeat(width)).append('\r').flush();
    }
}
