package dev.rejoin.lobby.gamespy.browse;

import dev.rejoin.lobby.gamespy.report.HostMessages;
import dev.rejoin.lobby.listing.PublicAddress;
import dev.rejoin.lobby.server.Server;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.BrowserHabits;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.wire.gamespy.browse.FromBrowser;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** What browsers of either version are shown. Its methods block, and may throw a {@link Refusal}. */
@Component
class Directory {
    private final GameCatalogue catalogue;
    private final ServerList servers;
    private final Groups groups;
    private final HostMessages messages;
    private final PublicAddress publicAddress;
    private final MeterRegistry meters;

    Directory(
            GameCatalogue catalogue,
            ServerList servers,
            Groups groups,
            HostMessages messages,
            PublicAddress publicAddress,
            MeterRegistry meters) {
        this.catalogue = catalogue;
        this.servers = servers;
        this.groups = groups;
        this.messages = messages;
        this.publicAddress = publicAddress;
        this.meters = meters;
    }

    long countServers(Search search) {
        return servers.all(gameOf(search)).count();
    }

    /** A game compares this with a host's address to see whether they share a network. */
    InetAddress seenAs(InetAddress browser) {
        return publicAddress.seenAs(browser);
    }

    int maxServers(Search search) {
        return gameOf(search).gamespy().browsers().maxServers();
    }

    /**
     * By the servers' ids, and no more than the game can hold.
     *
     * @param valuesForAll whether to have values even where the game would rather ask the host
     */
    Map<String, ListEntry> servers(Search search, boolean valuesForAll) {
        Game game = gameOf(search);
        BrowserHabits habits = game.gamespy().browsers();
        boolean asksHosts = !valuesForAll && habits.askHosts() == BrowserHabits.AskHosts.ALWAYS;
        Map<String, ListEntry> found = new TreeMap<>();
        servers.all(game)
                .forEach(server -> matching(game, search, server).ifPresent(entry -> {
                    // Only a GameSpy host is known to answer.
                    boolean answers = entry.direct() && server.report() != null;
                    found.put(server.id(), asksHosts && answers ? entry.withoutKeys() : entry);
                }));
        return found.size() <= habits.maxServers() ? found : takingTurns(found, habits.maxServers());
    }

    /** One server of each address, then a second of each, so that no address can crowd the others out. */
    private static Map<String, ListEntry> takingTurns(Map<String, ListEntry> found, int count) {
        Map<InetAddress, Integer> seen = new HashMap<>();
        Map<String, Integer> turns = new HashMap<>();
        found.forEach((id, entry) -> turns.put(id, seen.merge(entry.address().getAddress(), 1, Integer::sum)));
        Map<String, ListEntry> chosen = new TreeMap<>();
        found.entrySet().stream()
                .sorted(Comparator.comparingInt(server -> turns.getOrDefault(server.getKey(), 0)))
                .limit(count)
                .forEach(server -> chosen.put(server.getKey(), server.getValue()));
        return chosen;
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
        return search.gameIn(catalogue);
    }
}
