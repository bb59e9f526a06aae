package dev.rejoin.lobby.listing;

import static dev.rejoin.lobby.server.ServerTexts.visible;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.DeploymentSecret;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.lobby.server.HostSanctions;
import dev.rejoin.lobby.server.ListedServer;
import dev.rejoin.lobby.server.ProtocolData;
import dev.rejoin.lobby.server.ReportingProtocol;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.lobby.server.ServerRoster;
import dev.rejoin.lobby.server.ServerSettings;
import dev.rejoin.lobby.server.ServerTexts;
import dev.rejoin.platform.limit.Limits;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lists servers that cannot be told of a mistake, so what is over a limit is cut and not refused. Its methods block. */
@Component
public class UnmodifiedServers {
    private final ServerList list;
    private final PublicAddress publicAddress;
    private final ListingDiagnoses diagnoses;
    private final HostSanctions sanctions;
    private final DeploymentSecret secret;
    private final Limits limits;
    private final Clock clock;

    UnmodifiedServers(
            ServerList list,
            PublicAddress publicAddress,
            ListingDiagnoses diagnoses,
            HostSanctions sanctions,
            DeploymentSecret secret,
            Limits limits,
            Clock clock) {
        this.list = list;
        this.publicAddress = publicAddress;
        this.diagnoses = diagnoses;
        this.sanctions = sanctions;
        this.secret = secret;
        this.limits = limits;
        this.clock = clock;
    }

    /** Whether a server at this address can be listed at all. If not, its host can learn why. */
    public boolean admits(Game game, ReportingProtocol protocol, InetSocketAddress from) {
        return advertised(game, protocol, from).isPresent();
    }

    /**
     * Lists or renews a server, records the verdict, and says whether it is listed. The text must be printable already.
     *
     * @param complete adds what the server did not say itself
     */
    public boolean put(
            Game game,
            ReportingProtocol protocol,
            InetSocketAddress from,
            ServerSettings settings,
            ServerRoster roster,
            @Nullable ProtocolData protocolData,
            UnaryOperator<ListedServer> complete) {
        InetAddress shown = advertised(game, protocol, from).orElse(null);
        if (shown == null) {
            return false;
        }
        if (sanctions.isBanned(game, from.getAddress()) || sanctions.isBanned(game, shown)) {
            remove(game, protocol, from, ListingStatus.DELISTED, "An admin has banned this address.");
            return false;
        }
        ListedServer given = complete.apply(new ListedServer(
                idOf(protocol, from),
                protocol,
                null,
                new ListedServer.Origin(IpAddresses.format(shown), IpAddresses.subscriber(from.getAddress())),
                cut(settings),
                cut(roster),
                clock.instant(),
                protocolData,
                null));
        ListedServer server = sanctions.silencedIfMuted(
                game, given.isAtHome() ? new HomeAddressMask(List.of(shown, from.getAddress())).applyTo(given) : given);
        try {
            if (list.update(game, server.id(), old -> server).isEmpty()) {
                list.add(game, server);
            }
        } catch (Refusal refusal) {
            if (refusal.code() != ErrorCode.FULL && refusal.code() != ErrorCode.FORBIDDEN) {
                throw refusal;
            }
            ListingStatus status = refusal.code() == ErrorCode.FULL ? ListingStatus.FULL : ListingStatus.DELISTED;
            diagnoses.record(game, protocol, from, status, refusal.detail());
            return false;
        }
        diagnoses.record(
                game, protocol, from, ListingStatus.LISTED, "The server is listed as " + server.address() + ".");
        return true;
    }

    /** The listed server that reports from an address. */
    public Optional<ListedServer> find(Game game, ReportingProtocol protocol, InetSocketAddress from) {
        return list.find(game, idOf(protocol, from));
    }

    /** Delists a server if it is listed, and records why it is not. */
    public void remove(
            Game game, ReportingProtocol protocol, InetSocketAddress from, ListingStatus status, String detail) {
        list.remove(game, idOf(protocol, from));
        diagnoses.record(game, protocol, from, status, detail);
    }

    private Optional<InetAddress> advertised(Game game, ReportingProtocol protocol, InetSocketAddress from) {
        Optional<InetAddress> shown = publicAddress.of(from.getAddress());
        if (shown.isEmpty()) {
            remove(game, protocol, from, ListingStatus.PRIVATE_ADDRESS, PublicAddress.ADVICE);
        }
        return shown;
    }

    /** Keyed, as the address behind a plain hash could be found by trying them all. */
    private String idOf(ReportingProtocol protocol, InetSocketAddress from) {
        return secret.digest("server-id/" + protocol, IpAddresses.format(from).getBytes(StandardCharsets.UTF_8));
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

    private ServerRoster cut(ServerRoster given) {
        int most = limits.of(Limit.SERVER_PLAYERS);
        ServerRoster.Headcount reported = given.reported();
        return new ServerRoster(
                given.rows().stream()
                        .limit(most)
                        .map(row -> new ServerRoster.Row(
                                row.id(), visible(cut(row.name(), Limit.NAME_LENGTH)), row.score(), row.spectator()))
                        .toList(),
                List.of(),
                reported == null
                        ? null
                        : new ServerRoster.Headcount(
                                Math.min(reported.players(), most), Math.min(reported.spectators(), most)));
    }

    private String cut(String text, Limit limit) {
        return ServerTexts.cut(text, limits.of(limit));
    }
}
