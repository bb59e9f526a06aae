package dev.rejoin.contracts.internal;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** One line for each request in each application, off by default. It has no query, header or body, as those may hold secrets. */
public final class RequestLog {
    /** The field of every log line that is written for a request. */
    public static final String REQUEST_ID = "requestId";

    private static final Logger log = LoggerFactory.getLogger("dev.rejoin.requests");

    private RequestLog() {}

    public static boolean isOn() {
        return log.isDebugEnabled();
    }

    public static void answered(
            App app, @Nullable String requestId, @Nullable String game, String route, int status, long nanos) {
        try (MDC.MDCCloseable ignored = MDC.putCloseable(REQUEST_ID, requestId)) {
            long millis = TimeUnit.NANOSECONDS.toMillis(nanos);
            log.atDebug()
                    .addKeyValue("game", game)
                    .addKeyValue("route", route)
                    .addKeyValue("status", status)
                    .addKeyValue("millis", millis)
                    .log("{} answered {} with {} in {} ms", app.id(), route, status, millis);
        }
    }
}
