package dev.rejoin.lobby.listing;

import dev.rejoin.lobby.server.MutedHosts;
import dev.rejoin.lobby.server.Protocol;
import dev.rejoin.lobby.server.Roster;
import dev.rejoin.lobby.server.Server;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.lobby.server.ServerSettings;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.api.DisplayNames;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.hop.Secret;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.sanction.Sanctions;
import dev.rejoin.platform.time.Jobs;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lists servers that cannot be told of a mistake, so what is over a limit is cut and not refused. Its methods block. */
@Component
public class StockServers {
    private static final Duration BAN_PERIOD = Duration.ofSeconds(1);
    private final ServerList list;
    private final PublicAddress publicAddress;
    private final Diagnoses diagnoses;
    private final Sanctions sanctions;
    private final MutedHosts muted;
    private final Secret secret;
    private final Limits limits;
    private final Clock clock;
    private final Set<Game> withNewSanctions = ConcurrentHashMap.newKeySet();

    StockServers(
            ServerList list,
            PublicAddress publicAddress,
            Diagnoses diagnoses,
            Sanctions sanctions,
            MutedHosts muted,
            Secret secret,
            Limits limits,
            Clock clock,
            Jobs jobs) {
        this.sanctions = sanctions;
        this.list = list;
        this.publicAddress = publicAddress;
        this.diagnoses = diagnoses;
        this.muted = muted;
        this.secret = secret;
        this.limits = limits;
        this.clock = clock;
        sanctions.watch(withNewSanctions::add);
        jobs.everyFor("banned-servers", BAN_PERIOD, () -> List.copyOf(withNewSanctions), this::removeBanned);
    }

    /** Whether a server at this address can be listed at all. If not, its host can learn why. */
    public boolean admits(Game game, Protocol protocol, InetSocketAddress from) {
        return advertised(game, protocol, from).isPresent();
    }

    /** Lists or renews a server, records the verdict, and says whether it is listed. The text must be printable already. */
    public boolean put(
            Game game, Protocol protocol, InetSocketAddress from, ServerSettings settings, List<Roster.Row> rows) {
        return put(game, protocol, from, settings, new Roster(rows, List.of()), null);
    }

    /** The same, for a host whose own numbers and words are kept too. */
    public boolean put(
            Game game,
            Protocol protocol,
            InetSocketAddress from,
            ServerSettings settings,
            Roster roster,
            Server.@Nullable Report report) {
        InetAddress shown = advertised(game, protocol, from).orElse(null);
        if (shown == null) {
            return false;
        }
        if (isBanned(game, from.getAddress()) || isBanned(game, shown)) {
            remove(game, protocol, from, Verdict.DELISTED, "An admin has banned this address.");
            return false;
        }
        Server given = new Server(
                idOf(protocol, from),
                protocol,
                null,
                new Server.Origin(Addresses.format(shown), Addresses.subscriber(from.getAddress())),
                cut(settings),
                cut(roster),
                clock.instant(),
                report);
        Server server = muted.silencedIfMuted(
                game, given.isAtHome() ? new HomeAddressMask(List.of(shown, from.getAddress())).applyTo(given) : given);
        try {
            if (list.update(game, server.id(), old -> server).isEmpty()) {
                list.add(game, server);
            }
        } catch (Refusal refusal) {
            if (refusal.code() != Code.FULL && refusal.code() != Code.FORBIDDEN) {
                throw refusal;
            }
            diagnoses.record(
                    game,
                    protocol,
                    from,
                    refusal.code() == Code.FULL ? Verdict.FULL : Verdict.DELISTED,
                    refusal.detail());
            return false;
        }
        diagnoses.record(game, protocol, from, Verdict.LISTED, "The server is listed as " + server.address() + ".");
        return true;
    }

    /** The listed server that reports from an address. */
    public Optional<Server> find(Game game, Protocol protocol, InetSocketAddress from) {
        return list.find(game, idOf(protocol, from));
    }

    /** Delists a server if it is listed, and records why it is not. */
    public void remove(Game game, Protocol protocol, InetSocketAddress from, Verdict verdict, String detail) {
        list.removeIf(game, idOf(protocol, from), server -> true);
        diagnoses.record(game, protocol, from, verdict, detail);
    }

    /** Other servers go with their host's session, which a ban closes. These have none. */
    private void removeBanned(Game game) {
        withNewSanctions.remove(game);
        list.all(game)
                .filter(server -> server.host() == null)
                .filter(server -> Addresses.parseIp(server.origin().ip())
                        .filter(ip -> isBanned(game, ip))
                        .isPresent())
                .toList()
                .forEach(server -> list.removeIf(game, server.id(), any -> true));
    }

    private boolean isBanned(Game game, InetAddress ip) {
        return sanctions.banOf(game, ip).isPresent();
    }

    private Optional<InetAddress> advertised(Game game, Protocol protocol, InetSocketAddress from) {
        Optional<InetAddress> shown = publicAddress.of(from.getAddress());
        if (shown.isEmpty()) {
            remove(game, protocol, from, Verdict.PRIVATE_ADDRESS, PublicAddress.ADVICE);
        }
        return shown;
    }

    /** Keyed, as the address behind a plain hash could be found by trying them all. */
    private String idOf(Protocol protocol, InetSocketAddress from) {
        return secret.digest(
                "server-id/" + protocol,
                Addresses.format(from.getAddress(), from.getPort()).getBytes(StandardCharsets.UTF_8));
    }

    private ServerSettings cut(ServerSettings given) {
        String map = given.map();
        String mode = given.mode();
        return new ServerSettings(
                visible(cut(given.name(), Limit.SERVER_NAME_LENGTH)),
                given.port(),
                Math.max(1, Math.min(given.maxPlayers(), limits.of(Limit.SERVER_PLAYERS))),
                given.room(),
                map == null ? null : cut(map, Limit.MAP_LENGTH),
                mode == null ? null : cut(mode, Limit.MODE_LENGTH),
                given.minRank(),
                given.maxRank(),
                given.dedicated(),
                cut(given.rules()));
    }

    private Map<String, String> cut(Map<String, String> given) {
        Map<String, String> rules = new TreeMap<>();
        int room = limits.of(Limit.RULES_TOTAL_LENGTH);
        for (Map.Entry<String, String> rule : given.entrySet()) {
            String key = cut(rule.getKey(), Limit.RULE_KEY_LENGTH);
            String value = cut(rule.getValue(), Limit.RULE_VALUE_LENGTH);
            int length = key.length() + value.length();
            if (rules.size() < limits.of(Limit.RULES) && length <= room && rules.putIfAbsent(key, value) == null) {
                room -= length;
            }
        }
        return rules;
    }

    private Roster cut(Roster given) {
        int most = limits.of(Limit.SERVER_PLAYERS);
        Roster.Headcount reported = given.reported();
        return new Roster(
                given.rows().stream()
                        .limit(most)
                        .map(row -> new Roster.Row(
                                row.id(), visible(cut(row.name(), Limit.NAME_LENGTH)), row.score(), row.spectator()))
                        .toList(),
                List.of(),
                reported == null
                        ? null
                        : new Roster.Headcount(
                                Math.min(reported.players(), most), Math.min(reported.spectators(), most)));
    }

    private static String visible(String name) {
        return DisplayNames.mended(name).orElse("unnamed");
    }

    private String cut(String text, Limit limit) {
        int most = limits.of(limit);
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most));
    }
}
