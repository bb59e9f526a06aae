package dev.rejoin.lobby.gamespy.browse;

import dev.rejoin.lobby.server.Server;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.time.Jobs;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The browsers that are connected to this replica. It tells them of changes, and keeps their connections alive. */
@Component
class Browsers implements LiveTable.Listener<Server> {
    static final Duration KEEPALIVE_PERIOD = Duration.ofMinutes(1);
    /** A hundred players who each follow a thousand servers. */
    private static final int FOLLOWED_PER_ADDRESS = 100_000;

    private final Set<Browser> open = ConcurrentHashMap.newKeySet();
    private final Map<String, Set<Browser>> following = new ConcurrentHashMap<>();

    Browsers(ServerList servers, Jobs jobs) {
        servers.watch(this);
        jobs.every("gamespy-keepalives", KEEPALIVE_PERIOD, () -> open.forEach(Browser::keepAlive));
    }
    /**
     * Says whether it will hear of changes, for which it remembers each server that it shows.
     *
     * @param game whose changes it asks for, if any
     * @param servers how many that game has
     */
    boolean add(Browser browser, @Nullable String game, long servers) {
        remove(browser);
        open.add(browser);
        if (game == null) {
            return false;
        }
        Set<Browser> followers = following.computeIfAbsent(game, unused -> ConcurrentHashMap.newKeySet());
        long neighbours = followers.stream()
                .filter(other -> other.subscriber().equals(browser.subscriber()))
                .count();
        return neighbours * servers < FOLLOWED_PER_ADDRESS && followers.add(browser);
    }

    void remove(Browser browser) {
        open.remove(browser);
        following.values().forEach(browsers -> browsers.remove(browser));
    }

    @Override
    public void changed(Game game, LiveTable.Change<Server> change) {
        Set<Browser> browsers = following.getOrDefault(game.id(), Set.of());
        if (!browsers.isEmpty() && !entryOf(game, change.before()).equals(entryOf(game, change.after()))) {
            browsers.forEach(browser -> browser.changed(change.key()));
        }
    }

    @Override
    public void refresh(Game game) {
        following.getOrDefault(game.id(), Set.of()).forEach(browser -> browser.changed(null));
    }

    private static Optional<ListEntry> entryOf(Game game, @Nullable Server server) {
        return server == null ? Optional.empty() : Entries.of(game, server);
    }
}
