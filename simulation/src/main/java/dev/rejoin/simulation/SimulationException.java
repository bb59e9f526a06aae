package dev.rejoin.simulation;

/** Ends a demo or a benchmark with one line that names the cause. */
public final class SimulationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SimulationException(String line) {
        super(line);
    }

    public SimulationException(String line, Throwable cause) {
        super(line, cause);
    }
}
