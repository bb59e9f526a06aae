package dev.rejoin.lobby.server;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.contracts.state.ServerNames;
import dev.rejoin.lobby.filter.ServerFilter;
import dev.rejoin.lobby.room.RoomService;
import dev.rejoin.lobby.state.ChangeAnnouncer;
import dev.rejoin.lobby.state.TableMirror;
import dev.rejoin.platform.limit.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The servers of every protocol. Whoever writes through here gets the rest: the caps, the events to the room and
 * the players' presence. {@link SilentServerSweeper} delists those that are not written for three minutes.
 */
@Component
public class ServerList {
    private static final String IN_ROOM = "room ";
    private static final String AT_ADDRESS = "address ";
    private static final String OF_SESSION = "session ";

    private final TableMirror<ListedServer> servers;
    private final RoomService rooms;
    private final RosterPresence presence;
    private final Delistings delistings;
    private final Limits limits;
    private final ChangeAnnouncer<ListedServer> announcer = new ChangeAnnouncer<>(this::tellRooms);
    /** Makes the caps exact within a replica. Replicas that list servers at the same moment may each add one. */
    private final Object counting = new Object();

    ServerList(LiveTables tables, RoomService rooms, OnlinePlayers players, Delistings delistings, Limits limits) {
        this.delistings = delistings;
        this.servers = new TableMirror<>(tables.lasting(ServerNames.TABLE, ListedServer.class), ServerList::groupsOf);
        this.rooms = rooms;
        this.presence = new RosterPresence(players, servers);
        this.limits = limits;
        servers.watch(LiveTable.Listener.onChange(announcer::announce));
    }

    /** Never behind another replica, for the price of a round trip. */
    public Optional<ListedServer> find(Game game, String id) {
        return servers.current(game, id);
    }

    /** From this replica's memory. It is safe on an event loop. */
    public Optional<ListedServer> peek(Game game, String id) {
        return servers.peek(game, id);
    }

    /** The id of the game that lists a server, as {@link #peek} knows it. */
    public Optional<String> peekGameOf(String id) {
        return servers.peekGameOf(id);
    }

    public ListedServer require(Game game, String id) {
        return find(game, id).orElseThrow(() -> notListed(id));
    }

    public boolean isListed(Game game, String id) {
        return held(game, id).isPresent() || find(game, id).isPresent();
    }

    /** From this replica's memory. */
    public Optional<ListedServer> held(Game game, String id) {
        return servers.held(game, id);
    }

    /** Tells of every replica's changes, each once {@link #held} and {@link #all} show it. */
    public void watch(LiveTable.Listener<ListedServer> listener) {
        servers.watch(listener);
    }

    /** From this replica's memory, in no order. */
    public Stream<ListedServer> all(Game game) {
        return servers.all(game);
    }

    public int count(Game game) {
        return servers.size(game);
    }

    public int countIn(Game game, String room) {
        return servers.group(game, IN_ROOM + room).size();
    }

    List<ListedServer> hostedBy(Game game, String session) {
        return List.copyOf(servers.group(game, OF_SESSION + session));
    }

    /** From this replica's memory. A null room stands for all servers, those outside any room included. */
    public Page<ServerView> search(
            Game game, @Nullable String room, ServerFilter filter, ServerOrder order, Paging paging) {
        return order.page(room == null ? all(game) : servers.group(game, IN_ROOM + room).stream(), filter, paging);
    }

    /** Lists a server, or refuses it for a cap. If its id is listed already, that server stays and is returned. */
    public ListedServer add(Game game, ListedServer server) {
        delistings.requireUnbarred(game, server);
        LiveTable.Change<ListedServer> change;
        synchronized (counting) {
            change = servers.update(game, server.id(), current -> {
                if (current != null) {
                    return current;
                }
                requireCapacityFor(game, server);
                return server;
            });
        }
        announce(game, change);
        return requireNonNull(change.after());
    }

    /** Changes a server if it is listed. The edit may run more than once, and may throw to refuse. */
    public Optional<ListedServer> update(Game game, String id, UnaryOperator<ListedServer> edit) {
        LiveTable.Change<ListedServer> change = servers.update(game, id, current -> {
            if (current == null) {
                return null;
            }
            ListedServer next = edit.apply(current);
            if (!next.origin().subscriber().equals(current.origin().subscriber())) {
                requireCapacityAtAddress(game, next);
            }
            return next;
        });
        announce(game, change);
        return Optional.ofNullable(change.after());
    }

    public void remove(Game game, String id) {
        removeIf(game, id, any -> true);
    }

    /** Delists a server if it meets the condition at that moment. */
    void removeIf(Game game, String id, Predicate<ListedServer> condition) {
        announce(
                game, servers.update(game, id, current -> current == null || condition.test(current) ? null : current));
    }

    static Refusal notListed(String id) {
        return Refusal.notFound("No server " + InputChecks.quote(id) + " is listed.");
    }

    private static List<String> groupsOf(ListedServer server) {
        List<String> groups =
                new ArrayList<>(List.of(AT_ADDRESS + server.origin().subscriber()));
        if (server.settings().room() != null) {
            groups.add(IN_ROOM + server.settings().room());
        }
        if (server.host() != null) {
            groups.add(OF_SESSION + server.host().session());
        }
        return groups;
    }

    private void requireCapacityFor(Game game, ListedServer server) {
        ListedServer.Host host = server.host();
        if (host != null) {
            requireUnder(
                    Limit.SERVERS_PER_SESSION,
                    "This session",
                    hostedBy(game, host.session()).size());
        }
        requireCapacityAtAddress(game, server);
        requireUnder(Limit.SERVERS_PER_GAME, "This game", count(game));
    }

    private void requireCapacityAtAddress(Game game, ListedServer server) {
        if (IpAddresses.parseIp(server.origin().ip()).filter(limits::isExempt).isEmpty()) {
            requireUnder(
                    Limit.SERVERS_PER_ADDRESS,
                    "This address",
                    servers.group(game, AT_ADDRESS + server.origin().subscriber())
                            .size());
        }
    }

    private void requireUnder(Limit limit, String who, int listed) {
        if (listed >= limits.of(limit)) {
            throw Refusal.full("%s lists %d servers, which is all that %s allows."
                    .formatted(who, limits.of(limit), Limits.setting(limit)));
        }
    }

    private void announce(Game game, LiveTable.Change<ListedServer> change) {
        presence.follow(game, change.key(), change.before(), change.after());
        announcer.announce(game, change);
    }

    private void tellRooms(Game game, LiveTable.Change<ListedServer> change) {
        ListedServer before = change.before();
        ListedServer after = change.after();
        if (before != null
                && (after == null
                        || !Objects.equals(
                                before.settings().room(), after.settings().room()))) {
            tellRoom(game, "server.removed", before, change.version());
        }
        if (after != null && (before == null || !after.looksLike(before))) {
            tellRoom(game, "server.updated", after, change.version());
        }
    }

    private void tellRoom(Game game, String type, ListedServer server, long version) {
        String room = server.settings().room();
        if (room != null) {
            rooms.tell(game, room, Event.of(type).with("server", server.view()).once(type + "/" + version));
        }
    }
}
