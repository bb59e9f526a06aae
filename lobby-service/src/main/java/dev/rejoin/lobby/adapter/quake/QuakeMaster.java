package dev.rejoin.lobby.adapter.quake;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameMeters;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.lobby.listing.ListingStatus;
import dev.rejoin.platform.live.Uptime;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.wire.quake.ServerStatus;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Which QuakeWorld servers are listed: those that report and answer. One that has answered is a {@link KnownServer} on the
 * backplane, which any replica may poll. One that has not leaves no more than a diagnosis there.
 */
@Component
class QuakeMaster {
    private static final int MAX_PENDING_POLLS = 1000;
    private static final String SILENT = "The server has sent no heartbeat for 15 minutes. Check its setmaster line.";
    private static final String SHUT_DOWN = "The server said that it was shutting down, and no longer answers.";
    private static final String UNANSWERED = "The server reported, but does not answer a status request at this port. "
            + "Open or forward the UDP port for all senders, and check that the router does not change its number.";

    private final LiveTable<KnownServer> knownServers;
    private final StatusProbes probes;
    private final StatusListings listings;
    private final SocketListeners listeners;
    private final Uptime uptime;
    private final Clock clock;
    private final GameMeters meters;

    QuakeMaster(
            LiveTables tables,
            StatusProbes probes,
            StatusListings listings,
            SocketListeners listeners,
            Uptime uptime,
            Clock clock,
            GameMeters meters) {
        this.knownServers = KnownServer.table(tables);
        this.probes = probes;
        this.listings = listings;
        this.listeners = listeners;
        this.uptime = uptime;
        this.clock = clock;
        this.meters = meters;
    }

    void onHeartbeat(Game game, InetSocketAddress from) {
        if (edit(game, from, knownServer -> knownServer.heard(clock.instant())).after() == null
                && listings.admits(game, from)
                && !probes.askStranger(from, offloaded(game, from, status -> onFirstStatus(game, from, status)))) {
            listeners.dropped(WellKnownPort.QUAKEWORLD_MASTER, "busy");
        }
    }

    void onShutdown(Game game, InetSocketAddress from) {
        edit(game, from, KnownServer::saidGoodbye);
    }

    void onLogin(Game game, InetSocketAddress server) {
        edit(game, server, knownServer -> knownServer.askedEarly(clock.instant()));
    }

    private void onFirstStatus(Game game, InetSocketAddress from, Optional<ServerStatus> status) {
        if (status.isEmpty()) {
            // Another replica may have had an answer meanwhile.
            if (knownServers.get(game, keyOf(from)).isEmpty()) {
                listings.delist(game, from, ListingStatus.NO_ANSWER, UNANSWERED);
            }
        } else if (listings.list(game, from, status.get())) {
            knownServers.put(game, keyOf(from), KnownServer.first(clock.instant()));
        }
    }

    void poll(Game game) {
        Instant now = clock.instant();
        knownServers.due(game, now).stream()
                .sorted(Comparator.comparing(LiveTable.Entry::deadline))
                .limit(Math.max(0, MAX_PENDING_POLLS - probes.pendingPolls()))
                .forEach(due -> poll(game, IpAddresses.parse(due.key()).orElseThrow(), now));
    }

    private void poll(Game game, InetSocketAddress server, Instant now) {
        LiveTable.Change<KnownServer> claim = edit(game, server, knownServer -> {
            if (knownServer.dueAt().isAfter(now)) {
                return knownServer;
            }
            // A heartbeat that we could not have heard was not missed.
            return knownServer.stoppedReporting(now)
                            && uptime.covers(App.LOBBY, game, KnownServer.LONGEST_WITHOUT_HEARTBEAT)
                    ? null
                    : knownServer.asked(now);
        });
        if (claim.changed() && claim.after() == null) {
            listings.delist(game, server, ListingStatus.NO_HEARTBEAT, SILENT);
        } else if (claim.changed()) {
            probes.askKnown(server, offloaded(game, server, status -> onPolled(game, server, status)));
        }
    }

    private void onPolled(Game game, InetSocketAddress server, Optional<ServerStatus> status) {
        if (status.isEmpty()) {
            missed(game, server);
        } else if (edit(game, server, KnownServer::answered).after() != null
                && !listings.list(game, server, status.get())) {
            knownServers.remove(game, keyOf(server));
        }
    }

    private void missed(Game game, InetSocketAddress server) {
        KnownServer knownServer = edit(game, server, KnownServer::missed).after();
        if (knownServer != null && knownServer.seemsGone()) {
            ListingStatus status = knownServer.leaving() ? ListingStatus.SHUT_DOWN : ListingStatus.NO_ANSWER;
            listings.delist(game, server, status, knownServer.leaving() ? SHUT_DOWN : UNANSWERED);
        }
    }

    /** Takes a probe's result off its event loop. */
    private Consumer<Optional<ServerStatus>> offloaded(
            Game game, InetSocketAddress server, Consumer<Optional<ServerStatus>> work) {
        return status -> listeners.offload(WellKnownPort.QUAKEWORLD_MASTER, server, () -> {
            work.accept(status);
            String outcome = status.isPresent() ? "answered" : "silent";
            meters.counter("rejoin.quakeworld.statuses", game.id(), "outcome", outcome)
                    .increment();
        });
    }

    private LiveTable.Change<KnownServer> edit(
            Game game, InetSocketAddress server, Function<KnownServer, @Nullable KnownServer> edit) {
        return knownServers.update(
                game, keyOf(server), knownServer -> knownServer == null ? null : edit.apply(knownServer));
    }

    private static String keyOf(InetSocketAddress server) {
        return IpAddresses.format(server);
    }
}
