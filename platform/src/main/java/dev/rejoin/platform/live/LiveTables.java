package dev.rejoin.platform.live;

import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Records;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.time.Jobs;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Makes {@link LiveTable}s. A table's name is unique in the deployment. */
public final class LiveTables {
    private static final Duration RETRY_PERIOD = Duration.ofSeconds(1);

    private final Backplane backplane;
    private final GameCatalogue catalogue;
    private final Jobs jobs;
    private final List<Feed<?>> feeds = new CopyOnWriteArrayList<>();

    public LiveTables(Backplane backplane, GameCatalogue catalogue, Jobs jobs) {
        this.backplane = backplane;
        this.catalogue = catalogue;
        this.jobs = jobs;
    }

    public <T> LiveTable<T> lasting(String name, Class<T> type) {
        return expiring(name, type, value -> Records.NEVER);
    }

    /** The deadline is worked out at each write. */
    public <T> LiveTable<T> expiring(String name, Class<T> type, Function<T, Instant> deadlineOf) {
        return new LiveTable<>(this, name, type, deadlineOf);
    }

    /** How many changes wait for this application's listeners. */
    public int backlog() {
        return feeds.stream().mapToInt(Feed::backlog).sum();
    }

    Records records() {
        return backplane.records();
    }

    <T> void follow(String name, Decoder<T> decoder, LiveTable.Listener<T> listener) {
        Feed<T> feed = new Feed<>(name, decoder, listener, catalogue);
        feeds.add(feed);
        jobs.whileRunning(() -> records().watch(name, feed));
        jobs.whileRunning(() -> catalogue.watch(feed::refresh));
        jobs.whileRunning(() -> feed::stop);
        jobs.every("retry-" + name, RETRY_PERIOD, feed::refreshStale);
    }
}
