package dev.rejoin.lobby.room;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.lobby.state.ExpiredRecordSweeper;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The idempotency keys of lines that were delivered. A busy room pushes a line out of the mailboxes before a retry comes. */
@Component
class DeliveredChatKeys {
    private static final Duration KEPT_FOR = Duration.ofMinutes(5);
    private final LiveTable<Boolean> keys;

    DeliveredChatKeys(LiveTables tables, ExpiredRecordSweeper sweeper, Clock clock) {
        this.keys = sweeper.register(tables.expiring(
                "chat-keys", Boolean.class, unused -> clock.instant().plus(KEPT_FOR)));
    }

    boolean contains(Game game, @Nullable RequestKey key) {
        return key != null && keys.get(game, key.value()).isPresent();
    }

    /** Says whether the line is new, as one without a key always is. */
    boolean add(Game game, @Nullable RequestKey key) {
        return key == null || keys.put(game, key.value(), true).changed();
    }
}
