package dev.rejoin.platform.live;

import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Records;
import dev.rejoin.platform.time.Subscriptions;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.springframework.scheduling.annotation.Scheduled;

public final class BackplaneTables implements LiveTables {
    private final Backplane backplane;
    private final GameCatalogue catalogue;
    private final Subscriptions subscriptions;
    private final List<ChangeFeed<?>> feeds = new CopyOnWriteArrayList<>();

    public BackplaneTables(Backplane backplane, GameCatalogue catalogue, Subscriptions subscriptions) {
        this.backplane = backplane;
        this.catalogue = catalogue;
        this.subscriptions = subscriptions;
    }

    @Override
    public <T> LiveTable<T> lasting(String name, Class<T> type) {
        return expiring(name, type, value -> Records.NEVER);
    }

    @Override
    public <T> LiveTable<T> expiring(String name, Class<T> type, Function<T, Instant> deadlineOf) {
        return new BackplaneTable<>(this, name, type, deadlineOf);
    }

    /** How many changes wait for this application's listeners. */
    public int backlog() {
        return feeds.stream().mapToInt(ChangeFeed::backlog).sum();
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void refreshStaleFeeds() {
        Independently.forEach(feeds, ChangeFeed::refreshStale);
    }

    Records records() {
        return backplane.records();
    }

    <T> void follow(String name, RecordDecoder<T> decoder, LiveTable.Listener<T> listener) {
        ChangeFeed<T> feed = new ChangeFeed<>(name, decoder, listener, catalogue);
        feeds.add(feed);
        subscriptions.add(() -> records().watch(name, feed));
        subscriptions.add(() -> catalogue.watch(feed::refresh));
        subscriptions.add(() -> feed::stop);
    }
}
