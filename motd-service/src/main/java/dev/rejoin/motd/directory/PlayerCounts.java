package dev.rejoin.motd.directory;

import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.GuestCount;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import dev.rejoin.platform.live.OnlinePlayers;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** How many people are online in a game, whether or not they have logged in. */
@Component
class PlayerCounts {
    private final OnlinePlayers players;
    private final LiveTable<GuestCount> guests;
    private final Clock clock;

    PlayerCounts(OnlinePlayers players, LiveTables tables, Clock clock) {
        this.players = players;
        this.guests = GuestCount.table(tables);
        this.clock = clock;
    }

    int online(Game game) {
        return players.table().count(game)
                + guests.get(game, GuestCount.KEY)
                        .filter(count -> clock.instant().isBefore(count.validUntil()))
                        .map(GuestCount::people)
                        .orElse(0);
    }
}
