package dev.rejoin.client;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Keeps one long poll open for as long as its session is, through any outage. */
final class EventPoller implements Runnable {

    private static final Duration WAIT = Duration.ofSeconds(25);

    /** A server that is shutting down may answer every poll at once, with nothing. */
    private static final Duration PAUSE_WHEN_EMPTY = Duration.ofMillis(100);

    private final ActiveSession session;
    private final RetryingTransport transport;
    private String cursor;

    EventPoller(ActiveSession session, RetryingTransport transport, String cursor) {
        this.session = session;
        this.transport = transport;
        this.cursor = cursor;
    }

    @Override
    public void run() {
        int failures = 0;
        while (session.isOpen() && !transport.isClosed()) {
            try {
                Batch batch = poll();
                failures = 0;
                batch.events().stream().map(EventTypes::read).forEachOrdered(this::handle);
                // Only now: asking again from the old cursor gives the same events, so a lost reply loses nothing.
                cursor = batch.cursor();
                if (batch.events().isEmpty()) {
                    transport.pause(PAUSE_WHEN_EMPTY);
                }
            } catch (RejoinException e) {
                failures++;
                if (session.isOpen()) {
                    boolean notable = failures == 1 && !e.isTransient();
                    ClientThreads.LOG.log(
                            notable ? Level.WARNING : Level.DEBUG,
                            "The event poll failed and will be resumed: " + e.getMessage());
                    transport.pause(RetryingTransport.backoff(failures, e));
                }
            }
        }
    }

    private Batch poll() {
        ApiCall call = ApiCall.get("/v1/events").query("after", cursor).query("wait", WAIT.toSeconds());
        ApiResponse apiResponse = session.sendOnce(call, WAIT);
        Batch batch = apiResponse.as(Batch.class);
        if (!isOurs(batch.session()) || batch.cursor() == null || batch.events() == null) {
            throw RejoinException.badResponse(
                    call, apiResponse.status(), "The answer is not this session's events", null);
        }
        return batch;
    }

    private void handle(Event event) {
        if (event instanceof Event.SessionClosed closed) {
            if (isOurs(closed.session())) {
                session.end(closed);
            }
            return;
        }
        if (event instanceof Event.Resync) {
            // First, so that a listener which reads everything afresh finds its own room and servers there.
            session.maintenance().resync();
        }
        session.publish(event);
    }

    private boolean isOurs(String id) {
        return session.session().id().equals(id);
    }

    private record Batch(String session, String cursor, List<JsonNode> events) {}
}
