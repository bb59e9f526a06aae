package dev.rejoin.lobby.adapter.quake;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.lobby.listing.ListingStatus;
import dev.rejoin.lobby.listing.StockServers;
import dev.rejoin.lobby.server.ReportingProtocol;
import dev.rejoin.lobby.server.ServerRoster;
import dev.rejoin.platform.live.Uptime;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.wire.quake.ServerStatus;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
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
    private final StockServers servers;
    private final SocketListeners listeners;
    private final Uptime uptime;
    private final Clock clock;
    private final MeterRegistry meters;

    QuakeMaster(
            LiveTables tables,
            StatusProbes probes,
            StockServers servers,
            SocketListeners listeners,
            Uptime uptime,
            Clock clock,
            MeterRegistry meters) {
        this.knownServers = tables.expiring("quakeworld-contacts", KnownServer.class, KnownServer::dueAt);
        this.probes = probes;
        this.servers = servers;
        this.listeners = listeners;
        this.uptime = uptime;
        this.clock = clock;
        this.meters = meters;
    }

    void onHeartbeat(Game game, InetSocketAddress from) {
        if (edit(game, from, knownServer -> knownServer.heard(clock.instant())).after() == null
                && servers.admits(game, ReportingProtocol.QUAKEWORLD, from)
                && !probes.askStranger(from, offloaded(game, from, status -> onFirstStatus(game, from, status)))) {
            listeners.dropped(WellKnownPort.QUAKEWORLD_MASTER, "busy");
        }
    }

    void onShutdown(Game game, InetSocketAddress from) {
        edit(game, from, KnownServer::saidGoodbye);
    }

    private void onFirstStatus(Game game, InetSocketAddress from, Optional<ServerStatus> status) {
        if (status.isEmpty()) {
            // Another replica may have had an answer meanwhile.
            if (knownServers.get(game, keyOf(from)).isEmpty()) {
                delist(game, from, ListingStatus.NO_ANSWER, UNANSWERED);
            }
        } else if (list(game, from, status.get())) {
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
            return knownServer.stoppedReporting(now) && uptime.covers(App.LOBBY, KnownServer.LONGEST_WITHOUT_HEARTBEAT)
                    ? null
                    : knownServer.asked(now);
        });
        if (claim.changed() && claim.after() == null) {
            delist(game, server, ListingStatus.NO_HEARTBEAT, SILENT);
        } else if (claim.changed()) {
            probes.askKnown(server, offloaded(game, server, status -> onPolled(game, server, status)));
        }
    }

    private void onPolled(Game game, InetSocketAddress server, Optional<ServerStatus> status) {
        if (status.isEmpty()) {
            missed(game, server);
        } else if (edit(game, server, KnownServer::answered).after() != null && !list(game, server, status.get())) {
            knownServers.remove(game, keyOf(server));
        }
    }

    private void missed(Game game, InetSocketAddress server) {
        KnownServer knownServer = edit(game, server, KnownServer::missed).after();
        if (knownServer != null && knownServer.seemsGone()) {
            ListingStatus status = knownServer.leaving() ? ListingStatus.SHUT_DOWN : ListingStatus.NO_ANSWER;
            delist(game, server, status, knownServer.leaving() ? SHUT_DOWN : UNANSWERED);
        }
    }

    private boolean list(Game game, InetSocketAddress server, ServerStatus status) {
        StatusMapper mapped = StatusMapper.of(
                status, server.getPort(), requireNonNull(game.quakeworld()).room());
        ServerRoster roster = new ServerRoster(mapped.rows(), List.of());
        return servers.put(game, ReportingProtocol.QUAKEWORLD, server, mapped.settings(), roster, null);
    }

    private void delist(Game game, InetSocketAddress server, ListingStatus status, String detail) {
        servers.remove(game, ReportingProtocol.QUAKEWORLD, server, status, detail);
    }

    /** Takes a probe's result off its event loop. */
    private Consumer<Optional<ServerStatus>> offloaded(
            Game game, InetSocketAddress server, Consumer<Optional<ServerStatus>> work) {
        return status -> listeners.offload(WellKnownPort.QUAKEWORLD_MASTER, server, () -> {
            work.accept(status);
            String outcome = status.isPresent() ? "answered" : "silent";
            meters.counter("rejoin.quakeworld.statuses", "game", game.id(), "outcome", outcome)
                    .increment();
        });
    }

    private LiveTable.Change<KnownServer> edit(
            Game game, InetSocketAddress server, Function<KnownServer, @Nullable KnownServer> edit) {
        return knownServers.update(
                game, keyOf(server), knownServer -> knownServer == null ? null : edit.apply(knownServer));
    }

    private static String keyOf(InetSocketAddress server) {
        return IpAddresses.format(server.getAddress(), server.getPort());
    }
}
