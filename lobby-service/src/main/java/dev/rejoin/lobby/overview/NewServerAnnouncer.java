package dev.rejoin.lobby.overview;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.contracts.announce.Announcement;
import dev.rejoin.contracts.announce.WatchedGames;
import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.DeploymentSecret;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.lobby.server.ListedServer;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.lobby.server.ServerView;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.live.SharedValue;
import dev.rejoin.platform.restart.RestartStore;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/**
 * Announces a server that is listed at two looks in a row, unless it was also listed within the last hour. That hour is
 * counted in looks, and the known servers are saved, so neither an outage nor a restart makes old servers new.
 */
@Component
class NewServerAnnouncer {
    private static final String AREA = "announced-servers";
    private static final int LOOK_SECONDS = 10;
    private static final int LOOKS_REMEMBERED = 3600 / LOOK_SECONDS;

    /** Per game. Past it, as in a flood of made-up servers, none is announced until some are forgotten. */
    private static final int MAX_KNOWN = 25_000;

    private final ServerList servers;
    private final GameCatalogue catalogue;
    private final SharedValue<WatchedGames> watched;
    private final LiveTopic<Announcement> announcements;
    private final RestartStore store;
    private final DeploymentSecret secret;
    private final Map<String, Memory> memories = new ConcurrentHashMap<>();

    private static final class Memory {
        /** For each known server, the looks since it was last listed. */
        final Map<String, Integer> absences = new HashMap<>();

        Set<String> newcomers = Set.of();
        volatile Set<String> saved = Set.of();
    }

    NewServerAnnouncer(
            ServerList servers,
            GameCatalogue catalogue,
            Backplane backplane,
            LiveTopics topics,
            RestartStore store,
            DeploymentSecret secret) {
        this.servers = servers;
        this.catalogue = catalogue;
        this.watched = new SharedValue<>(backplane, WatchedGames.KEY, WatchedGames.class);
        this.announcements = Announcement.topic(topics);
        this.store = store;
        this.secret = secret;
        store.onLoss(AREA, () -> memories.values().forEach(memory -> memory.saved = Set.of()));
    }

    @Scheduled(initialDelay = LOOK_SECONDS, fixedDelay = LOOK_SECONDS, timeUnit = TimeUnit.SECONDS)
    void look() {
        watched.get().ifPresent(games -> {
            memories.keySet().retainAll(games.ids());
            Independently.forEach(games.ids(), id -> catalogue.byId(id).ifPresent(this::look));
        });
    }

    private void look(Game game) {
        Memory memory = memories.computeIfAbsent(game.id(), this::load);
        List<ListedServer> listed = catalogue.isInUse(game) ? servers.all(game).toList() : List.of();
        memory.absences.replaceAll((key, looks) -> looks + 1);
        Set<String> newcomers = new HashSet<>();
        for (ListedServer server : listed) {
            String key = keyOf(server);
            if (memory.absences.containsKey(key)) {
                memory.absences.put(key, 0);
            } else if (!memory.newcomers.contains(key)) {
                newcomers.add(key);
            } else if (memory.absences.size() < MAX_KNOWN) {
                Await.result(announcements.publish(announcementOf(game, key, server)));
                memory.absences.put(key, 0);
            }
        }
        memory.newcomers = newcomers;
        memory.absences.values().removeIf(looks -> looks >= LOOKS_REMEMBERED);
        if (!memory.absences.keySet().equals(memory.saved)) {
            Set<String> known = Set.copyOf(memory.absences.keySet());
            store.put(AREA, game.id(), Json.bytes(known));
            memory.saved = known;
        }
    }

    private Memory load(String gameId) {
        Memory memory = new Memory();
        byte[] saved = store.list(AREA).get(gameId);
        if (saved != null) {
            memory.saved = Set.of(Json.read(saved, String[].class));
            memory.saved.forEach(key -> memory.absences.put(key, 0));
        }
        return memory;
    }

    /** A ported game's server gets a new id whenever it registers. Any other's id follows from its address. */
    private static String keyOf(ListedServer server) {
        ListedServer.Host host = server.host();
        return host == null
                ? server.id()
                : host.accountId() + ":" + server.settings().port();
    }

    /** Its words come from the public view alone, which has neither a home's address nor a muted host's text. */
    private Announcement announcementOf(Game game, String key, ListedServer server) {
        ServerView view = server.view();
        Map<String, @Nullable String> parts = new LinkedHashMap<>();
        parts.put("New server {}", view.name());
        parts.put(" on {}", view.map());
        parts.put(", hosted by {}", view.host() == null ? null : view.host().name());
        parts.put(", at {}", view.address());
        parts.values().removeIf(value -> !StringUtils.hasText(value));
        return new Announcement(
                game.id(),
                Announcement.Kind.SERVERS,
                key,
                secret.digest(
                        "announcement-source", server.origin().subscriber().getBytes(UTF_8)),
                String.join("", parts.keySet()),
                parts.values().stream().map(String::valueOf).toList());
    }
}
