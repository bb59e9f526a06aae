package dev.rejoin.lobby.server;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.sanction.MuteExemptPairs;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.OnlinePlayers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Takes a muted host's own words out of their server, which stays listed and can be joined. A map, a mode or a rule
 * is not the host's own word if it is a number, a level of the game, or what another host lists too.
 */
@Component
public class MutedHosts {
    /** Bounds the work of one heartbeat. */
    private static final int OTHERS_COMPARED = 200;

    private static final String UNNAMED = "unnamed";

    private final ServerList list;
    private final OnlinePlayers players;
    private final Sanctions sanctions;
    private final Set<Game> withNewSanctions = ConcurrentHashMap.newKeySet();

    MutedHosts(ServerList list, OnlinePlayers players, Sanctions sanctions) {
        this.list = list;
        this.players = players;
        this.sanctions = sanctions;
        sanctions.watch(withNewSanctions::add);
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void silenceAll() {
        Independently.forEach(List.copyOf(withNewSanctions), this::silenceAll);
    }

    /** A host of an old protocol has proved no account, so its address decides. */
    public boolean isMuted(Game game, ListedServer server) {
        ListedServer.Host host = server.host();
        return host != null
                ? sanctions.muteOf(game, host.accountId()).isPresent()
                : IpAddresses.parseIp(server.origin().ip())
                        .flatMap(ip -> sanctions.muteOfGuest(game, ip))
                        .isPresent();
    }

    /** It may block. */
    public ListedServer silencedIfMuted(Game game, ListedServer server) {
        if (!isMuted(game, server)) {
            return server;
        }
        ListedServer.Host host = server.host();
        ListedServer.Report report = server.report();
        ServerSettings given = server.givenSettings();
        return new ListedServer(
                server.id(),
                server.protocol(),
                host == null ? null : host.withholding(given),
                server.origin(),
                silenced(game, given, host == null ? UNNAMED : host.player().name()),
                silenced(game, server.roster()),
                server.updatedAt(),
                report == null ? null : silenced(report));
    }

    /** What was listed before the mute may well be its cause. */
    private void silenceAll(Game game) {
        withNewSanctions.remove(game);
        list.all(game)
                .filter(server -> isMuted(game, server))
                .toList()
                .forEach(found -> list.update(game, found.id(), server -> silencedIfMuted(game, server)));
    }

    private ServerSettings silenced(Game game, ServerSettings given, String name) {
        List<ServerSettings> others = list.all(game)
                .filter(server -> !isMuted(game, server))
                .limit(OTHERS_COMPARED)
                .map(ListedServer::settings)
                .toList();
        Map<String, String> rules = new TreeMap<>(given.rules());
        rules.keySet()
                .removeIf(key -> !MuteExemptPairs.isKey(key)
                        || common(game, given, others, each -> each.rules().get(key)) == null);
        return given.withTexts(
                name,
                common(game, given, others, ServerSettings::map),
                common(game, given, others, ServerSettings::mode),
                rules);
    }

    /** The field's value, or null if it is the host's own word. */
    private static @Nullable String common(
            Game game,
            ServerSettings given,
            List<ServerSettings> others,
            Function<ServerSettings, @Nullable String> field) {
        String value = field.apply(given);
        return value == null
                        || MuteExemptPairs.isValue(value)
                        || game.levels().stream()
                                .anyMatch(level ->
                                        value.equalsIgnoreCase(level.name()) || value.equalsIgnoreCase(level.script()))
                        || others.stream().anyMatch(other -> value.equals(field.apply(other)))
                ? value
                : null;
    }

    private ServerRoster silenced(Game game, ServerRoster roster) {
        List<Integer> ids = roster.rows().stream()
                .map(ServerRoster.Row::id)
                .filter(Objects::nonNull)
                .toList();
        Map<Integer, String> names = players.getAll(game, ids).stream()
                .collect(Collectors.toMap(
                        player -> player.card().id(), player -> player.card().name()));
        return roster.withNames(row -> names.getOrDefault(requireNonNullElse(row.id(), 0), UNNAMED));
    }

    /** GameSpy's browsers keep the other keys: a game may need any of them to join, and can ask the host anyway. */
    private static ListedServer.Report silenced(ListedServer.Report report) {
        Map<String, String> keys = new LinkedHashMap<>(report.keys());
        keys.replaceAll((key, value) -> key.equalsIgnoreCase("hostname") ? UNNAMED : value);
        return new ListedServer.Report(keys, report.socket(), report.gamePort(), report.publicHost());
    }
}
