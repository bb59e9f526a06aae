package dev.rejoin.contracts.internal;

import java.util.Locale;

/** The six applications. */
public enum App {
    GATEWAY,
    MOTD,
    PROFILE,
    LOBBY,
    NATNEG,
    MATCH;

    /** As settings, schemas and logs spell it. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
