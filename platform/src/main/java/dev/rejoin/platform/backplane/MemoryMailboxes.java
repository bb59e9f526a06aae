package dev.rejoin.platform.backplane;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.rejoin.platform.api.Ids;
import dev.rejoin.platform.backplane.Mailboxes.Batch;
import dev.rejoin.platform.backplane.Mailboxes.Cursor;
import dev.rejoin.platform.time.Running;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

final class MemoryMailboxes implements Mailboxes {
    private final Map<String, Mailbox> mailboxes = new ConcurrentHashMap<>();
    private final Watchers<Runnable> watchers = new Watchers<>();

    /** One letter is shared by all the mailboxes that it is posted to. */
    private record Letter(String event, @Nullable String repeatKey) {}

    @Override
    public CompletableFuture<Cursor> open(String session) {
        return completedFuture(new Cursor(mailboxes.computeIfAbsent(session, unused -> new Mailbox()).epoch, 0));
    }

    @Override
    public CompletableFuture<Void> post(Collection<String> sessions, String event, @Nullable String repeatKey) {
        Letter letter = new Letter(event, repeatKey);
        sessions.forEach(session -> deliver(session, letter, false));
        return completedFuture(null);
    }

    @Override
    public CompletableFuture<Void> seal(String session, String event) {
        deliver(session, new Letter(event, null), true);
        return completedFuture(null);
    }

    @Override
    public CompletableFuture<Optional<Batch>> read(String session, @Nullable Cursor after) {
        return completedFuture(Optional.ofNullable(mailboxes.get(session)).map(mailbox -> mailbox.read(after)));
    }

    @Override
    public CompletableFuture<Void> drop(String session) {
        mailboxes.remove(session);
        watchers.of(session).forEach(Runnable::run);
        return completedFuture(null);
    }

    @Override
    public Running watch(String session, Runnable onChange) {
        return watchers.add(session, onChange);
    }

    void clear() {
        mailboxes.clear();
        watchers.all().forEach(Runnable::run);
    }

    private void deliver(String session, Letter letter, boolean last) {
        Mailbox mailbox = mailboxes.get(session);
        if (mailbox != null && mailbox.append(letter, last)) {
            watchers.of(session).forEach(Runnable::run);
        }
    }

    /** A ring, which doubles until it holds {@link #MAX_EVENTS}. The letter of sequence n is in slot n - 1. */
    private static final class Mailbox {
        private final String epoch = Ids.random().substring(0, 12);
        private @Nullable Letter[] letters = new Letter[4];
        /** Of the letters' repeat keys. Looking through these touches far less memory than the letters. */
        private short[] keyHashes = new short[4];

        private long lastSequence;
        private int count;
        private int characters;
        private boolean sealed;

        synchronized boolean append(Letter letter, boolean last) {
            if (sealed || isRepeat(letter.repeatKey())) {
                return false;
            }
            sealed = last;
            int length = letter.event().length();
            while (count == MAX_EVENTS || (count > 0 && characters + length > MAX_CHARACTERS)) {
                dropOldest();
            }
            int slot = slotOf(++lastSequence);
            if (slot == letters.length) {
                letters = Arrays.copyOf(letters, 2 * slot);
                keyHashes = Arrays.copyOf(keyHashes, 2 * slot);
            }
            letters[slot] = letter;
            keyHashes[slot] = (short) Objects.hashCode(letter.repeatKey());
            count++;
            characters += length;
            return true;
        }

        synchronized Batch read(@Nullable Cursor after) {
            long unread = after == null ? count : lastSequence - after.sequence();
            boolean gap = after != null && (!after.epoch().equals(epoch) || unread < 0 || unread > count);
            String[] events = new String[gap ? count : (int) unread];
            for (int i = 0; i < events.length; i++) {
                events[i] = requireNonNull(letters[slotOf(lastSequence - events.length + 1 + i)])
                        .event();
            }
            return new Batch(Arrays.asList(events), new Cursor(epoch, lastSequence), gap, sealed);
        }

        private void dropOldest() {
            int slot = slotOf(lastSequence - --count);
            characters -= requireNonNull(letters[slot]).event().length();
            letters[slot] = null;
        }

        private boolean isRepeat(@Nullable String key) {
            if (key != null) {
                short hash = (short) key.hashCode();
                for (int slot = 0; slot < keyHashes.length; slot++) {
                    if (keyHashes[slot] == hash && holds(slot, key)) {
                        return true;
                    }
                }
            }
            return false;
        }

        private boolean holds(int slot, String key) {
            Letter letter = letters[slot];
            return letter != null && key.equals(letter.repeatKey());
        }

        private static int slotOf(long sequence) {
            return (int) ((sequence - 1) % MAX_EVENTS);
        }
    }
}
