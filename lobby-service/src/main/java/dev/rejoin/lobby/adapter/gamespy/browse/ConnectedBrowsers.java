package dev.rejoin.lobby.adapter.gamespy.browse;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.lobby.server.ListedServer;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The browsers that are connected to this replica. It tells them of changes, and keeps their connections alive. */
@Component
class ConnectedBrowsers implements LiveTable.Listener<ListedServer> {
    /** A hundred players who each follow a thousand servers. */
    private static final int FOLLOWED_PER_ADDRESS = 100_000;

    private final Set<BrowserHandler> open = ConcurrentHashMap.newKeySet();
    private final Map<String, Set<BrowserHandler>> following = new ConcurrentHashMap<>();

    ConnectedBrowsers(ServerList servers) {
        servers.watch(this);
    }

    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    void keepAlive() {
        open.forEach(BrowserHandler::keepAlive);
    }
    /**
     * Says whether it will hear of changes, for which it remembers each server that it shows.
     *
     * @param game whose changes it asks for, if any
     * @param servers how many that game has
     */
    boolean add(BrowserHandler browser, @Nullable String game, long servers) {
        remove(browser);
        open.add(browser);
        if (game == null) {
            return false;
        }
        Set<BrowserHandler> followers = following.computeIfAbsent(game, unused -> ConcurrentHashMap.newKeySet());
        long neighbours = followers.stream()
                .filter(other -> other.subscriber().equals(browser.subscriber()))
                .count();
        return neighbours * servers < FOLLOWED_PER_ADDRESS && followers.add(browser);
    }

    void remove(BrowserHandler browser) {
        open.remove(browser);
        following.values().forEach(browsers -> browsers.remove(browser));
    }

    @Override
    public void changed(Game game, LiveTable.Change<ListedServer> change) {
        Set<BrowserHandler> browsers = following.getOrDefault(game.id(), Set.of());
        if (!browsers.isEmpty() && !entryOf(game, change.before()).equals(entryOf(game, change.after()))) {
            browsers.forEach(browser -> browser.changed(change.key()));
        }
    }

    @Override
    public void refresh(Game game) {
        following.getOrDefault(game.id(), Set.of()).forEach(browser -> browser.changed(null));
    }

    private static Optional<ListEntry> entryOf(Game game, @Nullable ListedServer server) {
        return server == null ? Optional.empty() : ServerEntries.of(game, server);
    }
}
