package dev.rejoin.motd.directory;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.contracts.state.GuestCount;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** How many people are online in a game, whether or not they have logged in. */
@Component
public class PlayerCounts {
    private final OnlinePlayers players;
    private final LiveTable<GuestCount> guests;
    private final Clock clock;

    PlayerCounts(OnlinePlayers players, LiveTables tables, Clock clock) {
        this.players = players;
        this.guests = GuestCount.table(tables);
        this.clock = clock;
    }

    public int online(Game game) {
        return players.table().count(game)
                + guests.get(game, GuestCount.KEY)
                        .filter(count -> clock.instant().isBefore(count.validUntil()))
                        .map(GuestCount::people)
                        .orElse(0);
    }
}
