package dev.rejoin.platform.backplane;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.Subscription;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One lock guards all mailboxes, as they share their events. Watchers are called outside it. */
final class MemoryMailboxes implements Mailboxes {
    /**
     * An event goes between this and twice this long after a reader has passed it, or a long session would hold a full
     * mailbox. Until then a client whose connection has died can ask for it again.
     */
    static final Duration KEPT_AFTER_READING = Duration.ofMinutes(2);

    private static final long NO_KEY = 0;

    private final Clock clock;
    private final Map<String, Mailbox> mailboxes = new HashMap<>();
    private final EventStore eventStore = new EventStore();
    private final KeyedListeners<Watcher> keyedListeners = new KeyedListeners<>();

    MemoryMailboxes(Clock clock) {
        this.clock = clock;
    }

    @Override
    public synchronized CompletableFuture<Cursor> open(String session) {
        return completedFuture(new Cursor(mailboxes.computeIfAbsent(session, unused -> new Mailbox()).epoch, 0));
    }

    @Override
    public CompletableFuture<Void> post(Collection<String> sessions, String event, @Nullable String repeatKey) {
        boolean minor = Mailboxes.canWait(event);
        append(sessions, event, hashOf(repeatKey), false).forEach(session -> wake(session, minor));
        return completedFuture(null);
    }

    @Override
    public CompletableFuture<Void> seal(String session, String event) {
        append(List.of(session), event, NO_KEY, true).forEach(reached -> wake(reached, false));
        return completedFuture(null);
    }

    @Override
    public synchronized CompletableFuture<Optional<Batch>> read(String session, @Nullable Cursor after) {
        Mailbox mailbox = mailboxes.get(session);
        return completedFuture(mailbox == null ? Optional.empty() : Optional.of(mailbox.read(after)));
    }

    @Override
    public CompletableFuture<Void> drop(String session) {
        synchronized (this) {
            Optional.ofNullable(mailboxes.remove(session)).ifPresent(Mailbox::empty);
        }
        wake(session, false);
        return completedFuture(null);
    }

    @Override
    public Subscription watch(String session, Watcher watcher) {
        return keyedListeners.add(session, watcher);
    }

    void clear() {
        synchronized (this) {
            mailboxes.values().forEach(Mailbox::empty);
            mailboxes.clear();
        }
        keyedListeners.all().forEach(watcher -> watcher.tell(false));
    }

    synchronized int eventsHeld() {
        return eventStore.count();
    }

    /** The lower half of a UUID is never 0. */
    private static long hashOf(@Nullable String repeatKey) {
        return repeatKey == null
                ? NO_KEY
                : UUID.nameUUIDFromBytes(repeatKey.getBytes(UTF_8)).getLeastSignificantBits();
    }

    /** Gives the sessions that took it. */
    private synchronized List<String> append(Collection<String> sessions, String event, long keyHash, boolean last) {
        int eventNumber = eventStore.add(event);
        List<String> reached = new ArrayList<>(sessions.size());
        for (String session : sessions) {
            Mailbox mailbox = mailboxes.get(session);
            if (mailbox != null && !mailbox.sealed && !mailbox.isRepeat(keyHash)) {
                mailbox.append(eventNumber, keyHash, last);
                reached.add(session);
            }
        }
        eventStore.release(eventNumber);
        return reached;
    }

    private void wake(String session, boolean minor) {
        keyedListeners.of(session).forEach(watcher -> watcher.tell(minor));
    }

    /** A ring, which doubles until it holds {@link #MAX_EVENTS}. The event of sequence n is in slot n - 1. */
    private final class Mailbox {
        private final String epoch = Ids.random().substring(0, 12);
        private int[] ring = new int[4];

        /** Slot by slot, but these stay when an event is forgotten, so that a late repeat is dropped too. */
        private long[] keyHashes = new long[ring.length];

        private long lastSequence;
        private int count;
        private int characters;
        private boolean sealed;
        private long passed;
        private long passedAtMillis;

        void append(int eventNumber, long keyHash, boolean last) {
            sealed = last;
            int length = eventStore.length(eventNumber);
            while (count == MAX_EVENTS || (count > 0 && characters + length > MAX_CHARACTERS)) {
                dropOldest();
            }
            int slot = slotOf(++lastSequence);
            if (slot == ring.length) {
                ring = Arrays.copyOf(ring, 2 * slot);
                keyHashes = Arrays.copyOf(keyHashes, 2 * slot);
            }
            ring[slot] = eventNumber;
            keyHashes[slot] = keyHash;
            eventStore.hold(eventNumber);
            count++;
            characters += length;
        }

        Batch read(@Nullable Cursor after) {
            long unread = after == null ? count : lastSequence - after.sequence();
            boolean gap = after != null && (!after.epoch().equals(epoch) || unread < 0 || unread > count);
            if (after != null && !gap) {
                notePassed(after.sequence());
            }
            String[] events = new String[gap ? count : (int) unread];
            for (int i = 0; i < events.length; i++) {
                events[i] = eventStore.event(fromNewest(events.length - 1 - i));
            }
            return new Batch(Arrays.asList(events), new Cursor(epoch, lastSequence), gap, sealed);
        }

        boolean isRepeat(long keyHash) {
            if (keyHash != NO_KEY) {
                for (long earlier : keyHashes) {
                    if (earlier == keyHash) {
                        return true;
                    }
                }
            }
            return false;
        }

        void empty() {
            while (count > 0) {
                dropOldest();
            }
        }

        private void notePassed(long sequence) {
            long now = clock.millis();
            if (Math.abs(now - passedAtMillis) >= KEPT_AFTER_READING.toMillis()) {
                while (count > lastSequence - Math.min(passed, sequence)) {
                    dropOldest();
                }
                passed = sequence;
                passedAtMillis = now;
            }
        }

        private void dropOldest() {
            int oldest = fromNewest(--count);
            characters -= eventStore.length(oldest);
            eventStore.release(oldest);
        }

        private int fromNewest(int age) {
            return ring[slotOf(lastSequence - age)];
        }

        private static int slotOf(long sequence) {
            return (int) ((sequence - 1) % MAX_EVENTS);
        }
    }
}
