package dev.rejoin.simulation.bench;

import java.util.Locale;

/** What can be measured, in the order in which it runs. */
public enum Workload {
    START(true),
    IDLE(true),
    PROFILE(true),
    FRIENDS(true),
    BOARD(true),
    POSITION(true),
    RESULT(true),
    CHAT(true),
    SERVERS(true),
    MASTER(true),
    STUN(true),
    RELAY(true),
    EVENING(true),
    FLOOD(false),
    CROWD(false),
    MILLION(false);

    private final boolean usual;

    Workload(boolean usual) {
        this.usual = usual;
    }

    /** Whether it runs when no work is named. */
    public boolean isUsual() {
        return usual;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
