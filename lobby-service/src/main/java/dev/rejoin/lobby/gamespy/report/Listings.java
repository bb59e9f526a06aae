package dev.rejoin.lobby.gamespy.report;

import dev.rejoin.lobby.listing.Diagnoses;
import dev.rejoin.lobby.listing.StockServers;
import dev.rejoin.lobby.listing.Verdict;
import dev.rejoin.lobby.server.Protocol;
import dev.rejoin.lobby.server.Server;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.report.HostReport;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** GameSpy hosts' entries in the server list. Its methods block. */
@Component
class Listings {
    static final String NO_ANSWER =
            "Heartbeats arrive, but the server does not answer Rejoin. A firewall may drop what is sent to its port.";
    static final String WRONG_KEY =
            "The answer to the challenge is wrong. The title's key in Rejoin's game file differs from the game's.";
    static final String SHUT_DOWN = "The server said that it was closing.";
    private final StockServers stock;
    private final Diagnoses diagnoses;
    private final GameCatalogue catalogue;
    private final Limits limits;

    Listings(StockServers stock, Diagnoses diagnoses, GameCatalogue catalogue, Limits limits) {
        this.stock = stock;
        this.diagnoses = diagnoses;
        this.catalogue = catalogue;
        this.limits = limits;
    }
    /** Lists or renews a server, and says whether it is listed. */
    boolean putQr2(String gameId, InetSocketAddress from, HostReport report, Server.Socket socket) {
        return put(gameId, from, report, report.keys().integer("localport").orElse(from.getPort()), socket);
    }
    /** The same for a host of version 1, whose heartbeat declares its own number for the port. */
    boolean putV1(String gameId, InetSocketAddress from, Pairs status, int declaredPort) {
        return put(gameId, from, HostReport.of(status), declaredPort, null);
    }

    void remove(String gameId, InetSocketAddress from) {
        catalogue
                .byId(gameId)
                .ifPresent(game -> stock.remove(game, Protocol.GAMESPY, from, Verdict.SHUT_DOWN, SHUT_DOWN));
    }
    /** Delists a host of version 1, through whichever replica it was listed, and says whether there was one. */
    boolean removeV1(String gameId, InetSocketAddress from) {
        boolean listed = catalogue
                .byId(gameId)
                .flatMap(game -> stock.find(game, Protocol.GAMESPY, from))
                .map(Server::report)
                .filter(report -> report.socket() == null)
                .isPresent();
        if (listed) {
            remove(gameId, from);
        }
        return listed;
    }
    /** Whether the host that is listed at an address, through any replica, is that start of the game. */
    boolean isInstance(Game game, InetSocketAddress from, int instance) {
        return stock.find(game, Protocol.GAMESPY, from)
                .map(Server::report)
                .map(Server.Report::socket)
                .filter(socket -> socket.instance() == instance)
                .isPresent();
    }
    /** Leaves alone the verdict on a listed server, as the failure may be that of a forger. */
    void explain(String gameId, InetSocketAddress from, Verdict verdict, String detail) {
        catalogue
                .byId(gameId)
                .filter(game -> stock.find(game, Protocol.GAMESPY, from).isEmpty())
                .ifPresent(game -> diagnoses.record(game, Protocol.GAMESPY, from, verdict, detail));
    }

    private boolean put(
            String gameId, InetSocketAddress from, HostReport report, int localPort, Server.@Nullable Socket socket) {
        Game game = catalogue.byId(gameId).orElse(null);
        if (game == null) {
            return false;
        }
        HostKeys keys = new HostKeys(game, report);
        return stock.put(
                game,
                Protocol.GAMESPY,
                from,
                keys.settings(from.getPort()),
                keys.roster(),
                new Server.Report(
                        keys.upTo(limits.of(Limit.RULES_TOTAL_LENGTH)),
                        socket,
                        keys.gamePort(localPort),
                        game.gamespy().hosts().publicHosts()));
    }
}
