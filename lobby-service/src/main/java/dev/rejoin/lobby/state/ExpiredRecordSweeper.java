package dev.rejoin.lobby.state;

import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.live.LiveTable;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Removes records past their deadline, from the tables whose owners have nothing else to do at that moment. */
@Component
public class ExpiredRecordSweeper {
    private final List<LiveTable<?>> tables = new CopyOnWriteArrayList<>();
    private final GameCatalogue catalogue;
    private final Clock clock;

    public ExpiredRecordSweeper(GameCatalogue catalogue, Clock clock) {
        this.catalogue = catalogue;
        this.clock = clock;
    }

    public <T> LiveTable<T> register(LiveTable<T> table) {
        tables.add(table);
        return table;
    }

    @Scheduled(initialDelay = 10, fixedDelay = 10, timeUnit = TimeUnit.SECONDS)
    void sweep() {
        Independently.forEach(
                catalogue.inUse(), game -> tables.forEach(table -> table.removeDue(game, clock.instant())));
    }
}
