package dev.rejoin.simulation.demo;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.game.GameSpyRules;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.wire.gamespy.browse.FromBrowser;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import dev.rejoin.wire.gamespy.browse.ListReader;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import dev.rejoin.wire.gamespy.gp.GpClient;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One copy of a retail game, and the person who plays it. */
final class RetailPlayer implements AutoCloseable {
    final RetailEndpoints endpoints;
    final GameSpyRules.Title title;
    final String name;
    /** The games take no more than 30 characters. */
    final String password = Ids.secret().substring(0, 20);

    private final String email = Ids.random().toLowerCase(Locale.ROOT) + "@demo.invalid";
    private @Nullable GpClient gp;
    private int id;

    RetailPlayer(RetailEndpoints endpoints, GameSpyRules.Title title, String name) {
        this.endpoints = endpoints;
        this.title = title;
        this.name = name;
    }

    int id() {
        return id;
    }

    /** The connection of the latest login. */
    GpClient gp() {
        return requireNonNull(gp);
    }

    /** The game's "Create", which logs in too. */
    void create() throws IOException {
        connect(endpoints).create(nick(), email, password);
        id = gp().logIn(nick(), email, password);
    }

    /** An earlier connection is the caller's to close. */
    void logIn(RetailEndpoints at) throws IOException {
        id = connect(at).logIn(nick(), email, password);
    }

    /** Every status on the way must pass the game's checks too. */
    BuddyStatus awaitStatus(int buddy, Thug2Checks checks, Predicate<BuddyStatus> wanted) throws IOException {
        while (true) {
            Optional<BuddyStatus> status = BuddyStatus.parse(gp().awaitFrom(buddy, BuddyMessage.STATUS))
                    .map(checks::status)
                    .filter(wanted);
            if (status.isPresent()) {
                return status.get();
            }
        }
    }

    /** The game puts its player's name before the text. */
    void tell(RetailPlayer buddy, String text) throws IOException {
        gp().tell(buddy.id(), name + "\n" + text);
    }

    List<ListEntry> list(String filter, int options, String... fields) throws IOException {
        try (Socket socket = endpoints.connect(WellKnownPort.GAMESPY_BROWSING)) {
            return query(socket, filter, options, fields).entries();
        }
    }

    Optional<ListEntry> findServer(String filter, String hostname) throws IOException {
        return list(filter, 0, "hostname", "mapname", "gametype").stream()
                .filter(entry -> hostname.equals(entry.keys().get("hostname")))
                .findFirst();
    }

    ListReader query(Socket socket, String filter, int options, String... fields) throws IOException {
        FromBrowser.Query query = FromBrowser.Query.of(title.gamename(), filter, List.of(fields), options);
        socket.getOutputStream().write(query.encode());
        return ListReader.read(socket.getInputStream(), query, title.key());
    }

    @Override
    public void close() throws IOException {
        if (gp != null) {
            gp.close();
        }
    }

    private String nick() {
        return requireNonNullElse(title.fixedNick(), name);
    }

    private GpClient connect(RetailEndpoints at) throws IOException {
        gp = GpClient.connect(at.at(WellKnownPort.GAMESPY_PROFILES), GpClient.Edition.later(title.gamename()));
        return gp;
    }
}
