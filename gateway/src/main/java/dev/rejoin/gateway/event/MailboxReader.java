package dev.rejoin.gateway.event;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.platform.backplane.Mailboxes;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one session's mailbox from a cursor, for one poll or stream. It holds no events itself. */
final class MailboxReader {
    private final Mailboxes mailboxes;
    private final String session;
    private final Supplier<CompletableFuture<LiveSession>> checkSession;
    private final Runnable checkAddress;
    private final Clock clock;
    private volatile Mailboxes.@Nullable Cursor cursor;

    MailboxReader(
            Mailboxes mailboxes,
            String session,
            Mailboxes.@Nullable Cursor cursor,
            Supplier<CompletableFuture<LiveSession>> checkSession,
            Runnable checkAddress,
            Clock clock) {
        this.checkAddress = checkAddress;
        this.mailboxes = mailboxes;
        this.session = session;
        this.cursor = cursor;
        this.checkSession = checkSession;
        this.clock = clock;
    }

    /** Reads what is new. Calls must not overlap. A patient one takes nothing if all that is new can wait. */
    CompletableFuture<EventBatch> next(boolean patient) {
        return read().thenCompose(found -> found.isPresent() ? completedFuture(found) : reopen())
                .thenApply(found -> deliver(found.orElseThrow(Await::backplaneDown), patient));
    }

    /** A mailbox is missing after a loss of live state. Checking the session resumes it, or refuses. */
    private CompletableFuture<Optional<Mailboxes.Batch>> reopen() {
        return checkSession
                .get()
                .thenCompose(active -> refusing(mailboxes.open(session)))
                .thenCompose(opened -> read());
    }

    private EventBatch deliver(Mailboxes.Batch batch, boolean patient) {
        // A closed session is still told so. One that logged in elsewhere is open, and refused here alone.
        if (!batch.sealed()) {
            checkAddress.run();
        }
        Mailboxes.Cursor before = cursor;
        if (patient && before != null && canWait(batch)) {
            return new EventBatch(
                    session, List.of(), before, false, batch.events().size());
        }
        cursor = batch.cursor();
        List<String> events = batch.gap()
                ? Stream.concat(Stream.of(Event.of("resync").json(clock.instant())), batch.events().stream())
                        .toList()
                : batch.events();
        return new EventBatch(session, events, batch.cursor(), batch.sealed(), 0);
    }

    private static boolean canWait(Mailboxes.Batch batch) {
        List<String> events = batch.events();
        return !batch.gap()
                && !batch.sealed()
                && !events.isEmpty()
                && events.size() < Mailboxes.MAX_WAITING
                && events.stream().allMatch(Mailboxes::canWait);
    }

    private CompletableFuture<Optional<Mailboxes.Batch>> read() {
        return refusing(mailboxes.read(session, cursor));
    }

    private static <T> CompletableFuture<T> refusing(CompletableFuture<T> backplaneCall) {
        return backplaneCall.exceptionally(failure -> {
            throw Await.backplaneDown();
        });
    }
}
