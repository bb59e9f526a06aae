package dev.rejoin.lobby.adapter.gamespy.report;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.lobby.listing.ListingDiagnoses;
import dev.rejoin.lobby.listing.ListingStatus;
import dev.rejoin.lobby.listing.UnmodifiedServers;
import dev.rejoin.lobby.server.ProtocolData;
import dev.rejoin.lobby.server.QueryProtocol;
import dev.rejoin.lobby.server.ReportingProtocol;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.report.HostReport;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** GameSpy hosts' entries in the server list. Its methods block. */
@Component
class HostListings {
    private static final String NO_ANSWER =
            "Heartbeats arrive, but the server does not answer Rejoin. A firewall may drop what is sent to its port.";
    static final String WRONG_KEY =
            "The answer to the challenge is wrong. The title's key in Rejoin's game file differs from the game's.";
    private static final String SHUT_DOWN = "The server said that it was closing.";
    private final UnmodifiedServers servers;
    private final ListingDiagnoses diagnoses;
    private final GameCatalogue catalogue;
    private final Limits limits;

    HostListings(UnmodifiedServers servers, ListingDiagnoses diagnoses, GameCatalogue catalogue, Limits limits) {
        this.servers = servers;
        this.diagnoses = diagnoses;
        this.catalogue = catalogue;
        this.limits = limits;
    }
    /** Lists or renews a server, and says whether it is listed. */
    boolean putQr2(String gameId, InetSocketAddress from, HostReport report, Qr2Route route) {
        return put(gameId, from, report, report.keys().integer("localport").orElse(from.getPort()), route);
    }
    /** The same for a host of version 1, whose heartbeat declares its own number for the port. */
    boolean putV1(String gameId, InetSocketAddress from, BackslashPairs status, int declaredPort) {
        return put(gameId, from, HostReport.of(status), declaredPort, null);
    }

    void remove(String gameId, InetSocketAddress from) {
        catalogue
                .byId(gameId)
                .ifPresent(game ->
                        servers.remove(game, ReportingProtocol.GAMESPY, from, ListingStatus.SHUT_DOWN, SHUT_DOWN));
    }
    /** Delists a host of version 1, through whichever replica it was listed, and says whether there was one. */
    boolean removeV1(String gameId, InetSocketAddress from) {
        boolean listed = catalogue
                .byId(gameId)
                .flatMap(game -> servers.find(game, ReportingProtocol.GAMESPY, from))
                .filter(server -> Qr2Route.of(server).isEmpty())
                .isPresent();
        if (listed) {
            remove(gameId, from);
        }
        return listed;
    }
    /** Whether the host that is listed at an address, through any replica, is that start of the game. */
    boolean isInstance(Game game, InetSocketAddress from, int instance) {
        return servers.find(game, ReportingProtocol.GAMESPY, from)
                .flatMap(Qr2Route::of)
                .filter(route -> route.instance() == instance)
                .isPresent();
    }
    /** For a wrong key, or else no answer. It leaves alone the verdict on a listed server, as the failure may be that of a forger. */
    void explain(String gameId, InetSocketAddress from, ListingStatus status) {
        String detail = status == ListingStatus.WRONG_KEY ? WRONG_KEY : NO_ANSWER;
        catalogue
                .byId(gameId)
                .filter(game ->
                        servers.find(game, ReportingProtocol.GAMESPY, from).isEmpty())
                .ifPresent(game -> diagnoses.record(game, ReportingProtocol.GAMESPY, from, status, detail));
    }

    private boolean put(
            String gameId, InetSocketAddress from, HostReport report, int localPort, @Nullable Qr2Route route) {
        Game game = catalogue.byId(gameId).orElse(null);
        if (game == null) {
            return false;
        }
        HostKeys keys = new HostKeys(game, report);
        Map<String, String> kept = keys.upTo(limits.of(Limit.RULES_TOTAL_LENGTH));
        return servers.put(
                game,
                ReportingProtocol.GAMESPY,
                from,
                keys.settings(from.getPort()),
                keys.roster(),
                new ProtocolData(
                        route == null ? QueryProtocol.QR1 : QueryProtocol.QR2,
                        keys.gamePort(localPort),
                        game.gamespy().hosts().publicHosts(),
                        kept,
                        kept.keySet().stream()
                                .filter("hostname"::equalsIgnoreCase)
                                .toList(),
                        route == null ? null : Json.text(route)),
                UnaryOperator.identity());
    }
}
