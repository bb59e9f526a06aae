package dev.rejoin.gateway.event;

import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.gateway.connection.ClientConnection;
import dev.rejoin.platform.backplane.Mailboxes;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import reactor.core.publisher.MonoSink;

/** A poll or a stream. It reads its mailbox when told to, one read at a time, on its event loop. */
abstract class EventSubscriber {
    final ClientConnection connection;

    private final MailboxReader reader;
    private final EventPatience patience;

    /** Set from the start of a read until the subscriber is ready for the next, so that signals meanwhile cost nothing. */
    private final AtomicBoolean engaged = new AtomicBoolean();

    /** How many more minor events need no read. It is positive only between reads, while one is sure to come. */
    private final AtomicInteger ignorable = new AtomicInteger();

    private volatile boolean signalled;
    private volatile boolean ending;
    private Subscription registration = () -> {};
    private @Nullable Subscription deferral;
    private boolean overdue;
    private boolean over;

    EventSubscriber(ClientConnection connection, MailboxReader reader, EventPatience patience) {
        this.patience = patience;
        this.connection = connection;
        this.reader = reader;
    }

    /** @param last whether it must end now. If it goes on, it calls {@link #ready} when it can take more. */
    abstract void deliver(EventBatch batch, boolean last);

    abstract void fail(Throwable failure);

    boolean mayWait() {
        return true;
    }

    /**
     * From any thread.
     *
     * @param sink is cancelled when the client hangs up
     * @param register signs this up for signals, until it is over
     */
    final void start(MonoSink<?> sink, Supplier<Subscription> register) {
        engaged.set(true);
        sink.onCancel(() -> onLoop(this::finish));
        onLoop(() -> {
            if (!over) {
                registration = register.get();
                connection.markAsPoll();
                read();
            }
        });
    }

    /** From any thread: there may be more to read. */
    final void signal() {
        signalled = true;
        if (!engaged.get()
                && engaged.compareAndSet(false, true)
                && !connection.loop().isShuttingDown()) {
            connection.loop().execute(() -> onLoop(this::read));
        }
    }

    /** From any thread: there is an event that can wait. */
    final void signalMinor() {
        if (ignorable.decrementAndGet() < 0) {
            signal();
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
            renewPatience();
        }
    }

    private void read() {
        if (over) {
            return;
        }
        signalled = false;
        ignorable.set(0);
        boolean last = ending;
        Object unused = reader.next(mayWait() && !last && !overdue)
                .whenComplete((batch, failure) -> onLoop(() -> {
                    if (failure != null) {
                        throw new CompletionException(failure);
                    } else if (!over) {
                        if (batch.deferred() == 0) {
                            renewPatience();
                        } else {
                            defer(batch.deferred());
                        }
                        deliver(batch, last || batch.last());
                    }
                }));
    }

    /** What the step throws ends the poll or stream. */
    private void onLoop(Runnable step) {
        if (connection.loop().inEventLoop()) {
            try {
                step.run();
            } catch (RuntimeException e) {
                if (!over) {
                    finish();
                    fail(NestedExceptionUtils.getMostSpecificCause(e));
                }
            }
        } else if (!connection.loop().isShuttingDown()) {
            connection.loop().execute(() -> onLoop(step));
        }
    }

    private void defer(int waiting) {
        ignorable.set(Mailboxes.MAX_WAITING - waiting - 1);
        if (deferral == null) {
            deferral = patience.begin(connection.loop(), this::losePatience);
        }
    }

    private void losePatience() {
        overdue = true;
        signal();
    }

    private void renewPatience() {
        overdue = false;
        if (deferral != null) {
            deferral.stop();
            deferral = null;
        }
    }
}
