package dev.rejoin.lobby.gamespy.browse;

import dev.rejoin.lobby.filter.Filter;
import dev.rejoin.lobby.gamespy.report.Edition;
import dev.rejoin.lobby.gamespy.report.HostMessages;
import dev.rejoin.lobby.listing.PublicAddress;
import dev.rejoin.lobby.server.Server;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.sanction.Sanctions;
import dev.rejoin.wire.gamespy.browse.FromBrowser;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Answers browsers of either version. Its methods block, and throw a {@link Refusal} that a browser may be shown. */
@Component
class Directory {
    private final GameCatalogue catalogue;
    private final ServerList servers;
    private final Sanctions sanctions;
    private final Groups groups;
    private final HostMessages messages;
    private final PublicAddress publicAddress;
    private final RateLimiter limiter;
    private final Limits limits;
    private final MeterRegistry meters;
    /** A query that was admitted. It holds the game's id, as the game's file may change. */
    record Search(String game, Filter filter) {}

    Directory(
            GameCatalogue catalogue,
            ServerList servers,
            Groups groups,
            HostMessages messages,
            PublicAddress publicAddress,
            RateLimiter limiter,
            Limits limits,
            MeterRegistry meters,
            Sanctions sanctions) {
        this.sanctions = sanctions;
        this.catalogue = catalogue;
        this.servers = servers;
        this.groups = groups;
        this.messages = messages;
        this.publicAddress = publicAddress;
        this.limiter = limiter;
        this.limits = limits;
        this.meters = meters;
    }

    Edition edition(String gamename) {
        return Edition.named(catalogue, gamename)
                .orElseThrow(() -> Refusal.notFound(
                        "No game file of this Rejoin has the gamename " + Input.quote(gamename) + "."));
    }

    Search admit(InetAddress browser, String gamename, String filter) {
        limiter.take(Rate.GAMESPY_LISTS_PER_ADDRESS, browser);
        Game game = edition(gamename).game();
        sanctions.requireWelcome(game, browser);
        Search search = new Search(game.id(), Filter.parse(filter, limits.of(Limit.FILTER_LENGTH)));
        meters.counter("rejoin.gamespy.lists", "game", search.game()).increment();
        return search;
    }
    /** A connection outlasts new bans. */
    void requireWelcome(Search search, InetAddress browser) {
        sanctions.requireWelcome(gameOf(search), browser);
    }

    long countServers(Search search) {
        return servers.all(gameOf(search)).count();
    }

    /** Counts a message that asks for no list and carries nothing to a host. */
    void count(InetAddress browser) {
        limiter.take(Rate.GAMESPY_DETAILS_PER_ADDRESS, browser);
    }
    /** A game compares this with a host's address to see whether they share a network. */
    InetAddress seenAs(InetAddress browser) {
        return publicAddress.seenAs(browser);
    }
    /** By the servers' ids. */
    Map<String, ListEntry> servers(Search search) {
        Game game = gameOf(search);
        Map<String, ListEntry> found = new TreeMap<>();
        servers.all(game)
                .forEach(server -> matching(game, search, server).ifPresent(entry -> found.put(server.id(), entry)));
        return found;
    }
    /** Empty if it is not listed or does not match. */
    Optional<ListEntry> server(Search search, String id) {
        Game game = gameOf(search);
        return servers.held(game, id).flatMap(server -> matching(game, search, server));
    }

    List<ListEntry> groups(Search search) {
        return groups.of(gameOf(search)).stream()
                .filter(group -> Entries.matches(search.filter(), group))
                .toList();
    }

    Optional<ListEntry> details(Search search, InetSocketAddress address) {
        Game game = gameOf(search);
        return at(game, address).flatMap(server -> Entries.of(game, server));
    }

    void send(Search search, InetAddress browser, FromBrowser.Send message) {
        limiter.take(Rate.GAMESPY_MESSAGES_PER_ADDRESS, browser);
        Game game = gameOf(search);
        Server server = at(game, message.server()).orElse(null);
        boolean sent = server != null && messages.send(game, server, browser, message.payload());
        meters.counter("rejoin.gamespy.messages", "game", game.id(), "outcome", sent ? "forwarded" : "no-host")
                .increment();
    }
    /** A host that has answered a challenge there comes before a server that only names the port. */
    private Optional<Server> at(Game game, InetSocketAddress address) {
        String ip = Addresses.format(address.getAddress());
        return servers.all(game)
                .filter(server -> server.settings().port() == address.getPort()
                        && server.origin().ip().equals(ip)
                        && Entries.of(game, server).isPresent())
                .max(Comparator.comparing((Server server) -> server.report() != null)
                        .thenComparing(Server::updatedAt));
    }

    private static Optional<ListEntry> matching(Game game, Search search, Server server) {
        return Entries.of(game, server).filter(entry -> Entries.matches(search.filter(), entry));
    }

    private Game gameOf(Search search) {
        return catalogue.byId(search.game()).orElseThrow(() -> Refusal.notFound("The game is no longer served."));
    }
}
