package dev.rejoin.gateway.event;

import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.platform.live.Await;
import dev.rejoin.platform.live.Event;
import dev.rejoin.platform.live.LiveSession;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Follows one session's mailbox from a cursor, for one poll or stream. It holds no events itself. */
final class MailboxReader {
    private final Mailboxes mailboxes;
    private final String session;
    private final Supplier<Mono<LiveSession>> checkSession;
    private final Runnable checkAddress;
    private final Clock clock;
    private volatile Mailboxes.@Nullable Cursor cursor;

    MailboxReader(
            Mailboxes mailboxes,
            String session,
            Mailboxes.@Nullable Cursor cursor,
            Supplier<Mono<LiveSession>> checkSession,
            Runnable checkAddress,
            Clock clock) {
        this.checkAddress = checkAddress;
        this.mailboxes = mailboxes;
        this.session = session;
        this.cursor = cursor;
        this.checkSession = checkSession;
        this.clock = clock;
    }

    /** Reads what is new. Calls must not overlap. */
    Mono<Delivery> next() {
        // A mailbox is missing after a loss of live state. Checking the session resumes it, or refuses.
        return read().switchIfEmpty(Mono.defer(() -> checkSession
                        .get()
                        .then(call(() -> mailboxes.open(session)))
                        .then(read())))
                .switchIfEmpty(Mono.error(Await::backplaneDown))
                .map(batch -> {
                    // A closed session is still told so. One that logged in elsewhere is open, and refused here alone.
                    if (!batch.sealed()) {
                        checkAddress.run();
                    }
                    cursor = batch.cursor();
                    List<String> events = batch.gap()
                            ? Stream.concat(
                                            Stream.of(Event.of("resync").json(clock.instant())),
                                            batch.events().stream())
                                    .toList()
                            : batch.events();
                    return new Delivery(session, events, batch.cursor(), batch.sealed());
                });
    }

    private Mono<Mailboxes.Batch> read() {
        return call(() -> mailboxes.read(session, cursor)).flatMap(Mono::justOrEmpty);
    }

    private static <T> Mono<T> call(Supplier<CompletableFuture<T>> backplaneCall) {
        return Mono.fromFuture(backplaneCall, true).onErrorMap(failure -> Await.backplaneDown());
    }
}
