package dev.rejoin.gateway.event;

import dev.rejoin.gateway.http.Exchange;
import dev.rejoin.platform.time.Running;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** A poll or a stream. It reads its mailbox when told to, one read at a time, on its event loop. */
abstract class Follower {
    final Exchange exchange;

    private final MailboxReader reader;

    /** Set from the start of a read until the follower is ready for the next, so that signals meanwhile cost nothing. */
    private final AtomicBoolean engaged = new AtomicBoolean();

    private volatile boolean signalled;
    private volatile boolean ending;
    private Running registration = () -> {};
    private boolean over;

    Follower(Exchange exchange, MailboxReader reader) {
        this.exchange = exchange;
        this.reader = reader;
    }

    /** @param last whether it must end now. If it goes on, it calls {@link #ready} when it can take more. */
    abstract void deliver(Delivery delivery, boolean last);

    abstract void fail(Throwable failure);

    /** @param register signs this up for signals, until it is over */
    void start(Supplier<Running> register) {
        engaged.set(true);
        registration = register.get();
        exchange.onHangUp(this::finish);
        read();
    }

    /** From any thread: there may be more to read. */
    final void signal() {
        signalled = true;
        if (!engaged.get()
                && engaged.compareAndSet(false, true)
                && !exchange.loop().isShuttingDown()) {
            exchange.loop().execute(this::read);
        }
    }

    /** From any thread, every few seconds. */
    void beat() {
        signal();
    }

    /** From any thread: read once more, and end. */
    final void end() {
        ending = true;
        signal();
    }

    final void ready() {
        engaged.set(false);
        if (signalled) {
            signal();
        }
    }

    void finish() {
        if (!over) {
            over = true;
            registration.stop();
        }
    }

    private void read() {
        if (over) {
            return;
        }
        signalled = false;
        boolean last = ending;
        exchange.after(reader.next(), this::fail, delivery -> {
            if (!over) {
                deliver(delivery, last || delivery.last());
            }
        });
    }
}
