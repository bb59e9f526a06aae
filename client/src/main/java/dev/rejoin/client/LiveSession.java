package dev.rejoin.client;

import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One session and all that lasts only as long as it does. Ending it cannot touch a later session. */
final class LiveSession {

    private final Session session;
    private final Transport transport;
    private final Consumer<Event> listeners;
    private final Thread poller;
    private final Upkeep upkeep;
    private final Standing room;
    private final Standing presence;
    private volatile boolean open = true;

    LiveSession(Session session, String cursor, Transport transport, Clock clock, Consumer<Event> listeners) {
        this.session = session;
        this.transport = transport;
        this.listeners = listeners;
        upkeep = new Upkeep(clock);
        room = new Standing(this, null);
        presence = new Standing(this, Friends.presenceCall(Presence.Status.ONLINE, null));
        upkeep.add("restore the presence", presence::restore, null);
        upkeep.add("re-enter the room", room::restore, null);
        poller = Background.daemons("poll").newThread(new EventPoller(this, transport, cursor));
    }

    void start() {
        poller.start();
    }

    Session session() {
        return session;
    }

    Upkeep upkeep() {
        return upkeep;
    }

    Standing room() {
        return room;
    }

    Standing presence() {
        return presence;
    }

    boolean isOpen() {
        return open;
    }

    Reply send(Call call) {
        return watched(call, () -> transport.send(call, session.token(), RejoinException::isTransient));
    }

    /** For background work, which has its own way of trying again. */
    Reply sendOnce(Call call) {
        return sendOnce(call, Duration.ZERO);
    }

    Reply sendOnce(Call call, Duration held) {
        return watched(call, () -> transport.sendOnce(call, session.token(), held));
    }

    private Reply watched(Call call, Supplier<Reply> exchange) {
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
        end(new Event.SessionClosed(upkeep.now(), session.id(), reason));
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
        upkeep.stop();
        return true;
    }
}
