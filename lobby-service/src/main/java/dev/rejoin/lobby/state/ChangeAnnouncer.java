package dev.rejoin.lobby.state;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTable;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends the events of a table's changes. The writer does so at once, but may die first, so every replica's feed does
 * too, and the mailboxes drop the later copies. This spares the writer's own replica its second copy.
 */
public final class ChangeAnnouncer<T> {
    private static final int REMEMBERED = 256;

    private final BiConsumer<Game, LiveTable.Change<T>> send;
    private final List<Slot> slots =
            Stream.generate(Slot::new).limit(REMEMBERED).toList();

    private static final class Slot {
        private @Nullable Sent sent;
    }

    private record Sent(String game, String key, long version) {}

    public ChangeAnnouncer(BiConsumer<Game, LiveTable.Change<T>> send) {
        this.send = send;
    }

    /** Returns once the events are sent, by whichever thread. */
    public void announce(Game game, LiveTable.Change<T> change) {
        // What changed nothing has the version of the change before it.
        if (!change.changed()) {
            return;
        }
        Sent sent = new Sent(game.id(), change.key(), change.version());
        Slot slot = slots.get(Math.floorMod(change.version(), REMEMBERED));
        synchronized (slot) {
            if (!sent.equals(slot.sent)) {
                send.accept(game, change);
                slot.sent = sent;
            }
        }
    }
}
