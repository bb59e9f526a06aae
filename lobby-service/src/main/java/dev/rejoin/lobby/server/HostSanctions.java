package dev.rejoin.lobby.server;

import static dev.rejoin.lobby.server.ServerTexts.UNNAMED;
import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.sanction.MuteExemptPairs;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.OnlinePlayers;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
 * Delists a banned host's server. Takes a muted host's own words out of theirs, which stays listed and can be joined.
 * A map, a mode or a rule is not the host's own word if it is a number, a level of the game, or what another host lists too.
 */
@Component
public class HostSanctions {
    /** Bounds the work of one heartbeat. */
    private static final int OTHERS_COMPARED = 200;

    private final ServerList list;
    private final OnlinePlayers players;
    private final Sanctions sanctions;
    private final Set<Game> withNewSanctions = ConcurrentHashMap.newKeySet();

    HostSanctions(ServerList list, OnlinePlayers players, Sanctions sanctions) {
        this.list = list;
        this.players = players;
        this.sanctions = sanctions;
        sanctions.watch(withNewSanctions::add);
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void applyNewSanctions() {
        Independently.forEach(List.copyOf(withNewSanctions), this::applyNewSanctions);
    }

    public boolean isBanned(Game game, InetAddress ip) {
        return sanctions.banOf(game, ip).isPresent();
    }

    /** A host of an old protocol may have proved no account, so its address decides too. */
    public boolean isMuted(Game game, ListedServer server) {
        ListedServer.Host host = server.host();
        return host != null
                ? sanctions.muteOf(game, host.accountId()).isPresent()
                : Optional.ofNullable(server.owner())
                        .flatMap(owner -> sanctions.muteOf(game, owner.accountId()))
                        .or(() -> IpAddresses.parseIp(server.origin().ip())
                                .flatMap(ip -> sanctions.muteOfGuest(game, ip)))
                        .isPresent();
    }

    /** It may block. */
    public ListedServer silencedIfMuted(Game game, ListedServer server) {
        if (!isMuted(game, server)) {
            return server;
        }
        ListedServer.Host host = server.host();
        ProtocolData data = server.protocolData();
        ServerSettings given = server.givenSettings();
        PlayerRef player = server.hostPlayer();
        return new ListedServer(
                server.id(),
                server.protocol(),
                host == null ? null : host.withholding(given),
                server.origin(),
                silenced(game, given, player == null ? UNNAMED : player.name()),
                silenced(game, server.roster()),
                server.updatedAt(),
                data == null ? null : data.withName(UNNAMED),
                server.owner());
    }

    private void applyNewSanctions(Game game) {
        withNewSanctions.remove(game);
        // Other servers go with their host's session, which a ban closes. These have none.
        list.all(game)
                .filter(server -> server.host() == null)
                .filter(server -> IpAddresses.parseIp(server.origin().ip())
                        .filter(ip -> isBanned(game, ip))
                        .isPresent())
                .toList()
                .forEach(server -> list.remove(game, server.id()));
        // What was listed before the mute may well be its cause.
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
}
