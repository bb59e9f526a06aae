package dev.rejoin.platform.backplane;

import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.contracts.session.Event;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One bounded, ordered mailbox of events for each active session. */
public interface Mailboxes {
    /** A mailbox keeps its newest events up to these bounds. A reader who falls further behind has a gap. */
    int MAX_EVENTS = 512;

    int MAX_CHARACTERS = 256 * 1024;

    /** So many events that {@link #canWait} are read all the same. They fill at most half of a mailbox. */
    int MAX_WAITING = 32;

    /**
     * A place in a mailbox.
     *
     * @param epoch differs for each mailbox that is opened, so a cursor from before a loss matches none
     * @param sequence the number of the last event read; the first event has 1
     */
    record Cursor(String epoch, long sequence) {
        private static final Pattern FORM = Pattern.compile("([0-9a-f]{1,32})-([0-9]{1,18})");

        public static Optional<Cursor> parse(String text) {
            Matcher parts = FORM.matcher(text);
            return parts.matches()
                    ? Optional.of(new Cursor(parts.group(1), Long.parseLong(parts.group(2))))
                    : Optional.empty();
        }

        public String text() {
            return epoch + "-" + sequence;
        }
    }

    /**
     * @param events JSON objects, oldest first
     * @param cursor the place of the last of them
     * @param gap events between the reader's cursor and these are gone
     * @param sealed no more will come
     */
    record Batch(List<String> events, Cursor cursor, boolean gap, boolean sealed) {}

    /**
     * Who hears one event of a room.
     *
     * @param members the sessions in the room, best in the same order each time
     * @param skipped those of them who do not get this event
     */
    record Audience(String room, List<String> members, Set<String> skipped) {}

    /** @param onMinorEvent is called in place of the other if all that is new is an event that {@link #canWait} */
    record Watcher(Runnable onChange, Runnable onMinorEvent) {
        void tell(boolean minor) {
            (minor ? onMinorEvent : onChange).run();
        }
    }

    static boolean canWait(String event) {
        return event.length() <= MAX_CHARACTERS / 2 / MAX_WAITING && Event.isMinor(event);
    }

    /** Opens the session's mailbox unless it exists, and gives the place before its first event. */
    CompletableFuture<Cursor> open(String session);

    /**
     * Appends an event to those of the mailboxes that exist and are not sealed. A mailbox that still holds an event
     * with the same repeat key drops this one.
     */
    CompletableFuture<Void> post(Collection<String> sessions, String event, @Nullable String repeatKey);

    /**
     * The same as a {@link #post} to those who hear it, but it costs a store the same whatever the room's size, for as long
     * as the members stay the same. The store may keep the room's events once, within the bounds of one mailbox, and drop
     * repeats for the room as a whole.
     */
    default CompletableFuture<Void> postToRoom(Audience audience, String event, @Nullable String repeatKey) {
        return post(
                audience.skipped().isEmpty()
                        ? audience.members()
                        : audience.members().stream()
                                .filter(session -> !audience.skipped().contains(session))
                                .toList(),
                event,
                repeatKey);
    }

    /** Appends a last event. */
    CompletableFuture<Void> seal(String session, String event);

    /** What follows the cursor, or all that is kept if it is null. Empty if there is no such mailbox. */
    CompletableFuture<Optional<Batch>> read(String session, @Nullable Cursor after);

    CompletableFuture<Void> drop(String session);

    /** Calls back whenever reading again may give something new. Watch first and then read, to miss nothing. */
    default Subscription watch(String session, Runnable onChange) {
        return watch(session, new Watcher(onChange, onChange));
    }

    Subscription watch(String session, Watcher watcher);
}
