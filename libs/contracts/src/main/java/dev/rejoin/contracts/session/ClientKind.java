package dev.rejoin.contracts.session;

import java.time.Duration;

/** What kind of program a session belongs to. */
public enum ClientKind {
    GAME(90),
    SERVER(200),
    COMPANION(90);

    private final int idleSeconds;

    ClientKind(int idleSeconds) {
        this.idleSeconds = idleSeconds;
    }

    /** After this long without a request, a session stops being active. Only a companion's can resume. */
    public Duration idleTime() {
        return Duration.ofSeconds(idleSeconds);
    }
}
