package dev.rejoin.client;

import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One session and all that lasts only as long as it does. Ending it cannot touch a later session. */
final class ActiveSession {

    private final Session session;
    private final RetryingTransport transport;
    private final Consumer<Event> listeners;
    private final Thread poller;
    private final SessionMaintenance maintenance;
    private final RestorableCall room;
    private final RestorableCall presence;
    private volatile boolean open = true;

    ActiveSession(Session session, String cursor, RetryingTransport transport, Clock clock, Consumer<Event> listeners) {
        this.session = session;
        this.transport = transport;
        this.listeners = listeners;
        maintenance = new SessionMaintenance(clock);
        room = new RestorableCall(this, null);
        presence = new RestorableCall(this, Friends.presenceCall(Presence.Status.ONLINE, null));
        maintenance.add("restore the presence", presence::restore, null);
        maintenance.add("re-enter the room", room::restore, null);
        poller = ClientThreads.daemons("poll").newThread(new EventPoller(this, transport, cursor));
    }

    void start() {
        poller.start();
    }

    Session session() {
        return session;
    }

    SessionMaintenance maintenance() {
        return maintenance;
    }

    RestorableCall room() {
        return room;
    }

    RestorableCall presence() {
        return presence;
    }

    boolean isOpen() {
        return open;
    }

    ApiResponse send(ApiCall call) {
        return endingOnRefusal(call, () -> transport.send(call, session.token()));
    }

    /** For background work, which has its own way of trying again. */
    ApiResponse sendOnce(ApiCall call) {
        return sendOnce(call, Duration.ZERO);
    }

    ApiResponse sendOnce(ApiCall call, Duration held) {
        return endingOnRefusal(call, () -> transport.sendOnce(call, session.token(), held));
    }

    private ApiResponse endingOnRefusal(ApiCall call, Supplier<ApiResponse> exchange) {
        if (!open) {
            throw RejoinException.notLoggedIn(call);
        }
        try {
            return exchange.get();
        } catch (RejoinException e) {
            // Not every 401: a wrong password leaves the session open.
            if (e.is("no-session")) {
                end(e.closeReason());
            } else if (e.is("banned")) {
                // Its address is banned, so polling on would be in vain.
                end(Event.SessionClosed.Reason.BANNED);
            }
            throw e;
        }
    }

    synchronized void publish(Event event) {
        if (open) {
            listeners.accept(event);
        }
    }

    void end(Event.SessionClosed.Reason reason) {
        end(new Event.SessionClosed(maintenance.now(), session.id(), reason));
    }

    /** The poll and any number of calls may learn of the end at once; listeners hear of it from the first. */
    synchronized void end(Event.SessionClosed event) {
        if (stop()) {
            listeners.accept(event);
        }
    }

    /** Stops the background work without telling listeners. Returns false if it had stopped already. */
    synchronized boolean stop() {
        if (!open) {
            return false;
        }
        open = false;
        poller.interrupt();
        maintenance.stop();
        return true;
    }
}
