package dev.rejoin.platform.net;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs one of the handlers' bugs a second at most, as a client that has found one could otherwise fill the disk. */
final class HandlerErrorLog {
    private static final Logger log = LoggerFactory.getLogger(HandlerErrorLog.class);
    private static final Duration QUIET = Duration.ofSeconds(1);

    private final Clock clock;
    private Instant last = Instant.EPOCH;

    HandlerErrorLog(Clock clock) {
        this.clock = clock;
    }

    void log(String what, RuntimeException cause) {
        if (isDue()) {
            log.error("{}", what, cause);
        }
    }

    private synchronized boolean isDue() {
        Instant now = clock.instant();
        if (Duration.between(last, now).abs().compareTo(QUIET) < 0) {
            return false;
        }
        last = now;
        return true;
    }
}
