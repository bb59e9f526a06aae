package dev.rejoin.lobby.server;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.PlayerRef;
import java.net.InetAddress;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a listed server, its hidden address included. Show only its {@link #view}.
 *
 * @param host null for a server of an old protocol
 * @param updatedAt the time of its last heartbeat
 * @param report null unless it is a GameSpy host
 */
public record ListedServer(
        String id,
        ReportingProtocol protocol,
        @Nullable Host host,
        Origin origin,
        ServerSettings settings,
        ServerRoster roster,
        Instant updatedAt,
        @Nullable Report report) {
    public ListedServer(
            String id,
            ReportingProtocol protocol,
            @Nullable Host host,
            Origin origin,
            ServerSettings settings,
            ServerRoster roster,
            Instant updatedAt) {
        this(id, protocol, host, origin, settings, roster, updatedAt, null);
    }

    /**
     * What a GameSpy host has said. Its keys are for GameSpy's browsers only.
     *
     * @param keys as the host sent them, its private addresses included
     * @param socket null if the host takes no messages, as those of version 1 do not
     * @param gamePort null if players connect to the port that answers queries
     * @param publicHost whether the game file made its address public when it last reported
     */
    public record Report(
            Map<String, String> keys,
            @Nullable Socket socket,
            @Nullable Integer gamePort,
            boolean publicHost) {}

    /** The replica that a host reports to, the address that it reports from, and its number for this start. */
    public record Socket(String replica, String source, int instance) {}

    /** @param withheld the settings as a muted host gave them. Later heartbeats build on these. */
    public record Host(
            PlayerRef player,
            long accountId,
            String session,
            Packets packets,
            @Nullable ServerSettings withheld) {
        Host withholding(ServerSettings given) {
            return new Host(player, accountId, session, packets, given);
        }
    }

    /**
     * What guards a server's UDP heartbeats.
     *
     * @param seed gives their key, together with the deployment's secret. Each registration has a new one, so no packet outlives {@code last}.
     * @param last the highest sequence that has been used
     */
    public record Packets(String seed, long last) {}

    /** @param subscriber what the cap per address counts */
    public record Origin(String ip, String subscriber) {
        public static Origin of(InetAddress address) {
            return new Origin(IpAddresses.format(address), IpAddresses.subscriber(address));
        }
    }

    /** Where players connect. It is for those whom the host has admitted. */
    public String address() {
        Integer gamePort = report == null ? null : report.gamePort();
        return gamePort == null ? queryAddress() : addressAt(gamePort);
    }

    /** Where it answers pings and queries. A server of an old protocol has proved this one, and GameSpy's lists hold it. */
    public String queryAddress() {
        return addressAt(settings.port());
    }

    /** Whether its address is a player's own, which the API does not show. */
    public boolean isAtHome() {
        return !settings.dedicated() && (report == null || !report.publicHost());
    }

    public ServerView view() {
        boolean atHome = isAtHome();
        ServerRoster.Headcount headcount = roster.headcount();
        String address = atHome ? null : address();
        return new ServerView(
                id,
                protocol,
                settings.name(),
                host == null ? null : host.player(),
                settings.room(),
                settings.map(),
                settings.mode(),
                settings.maxPlayers(),
                headcount.players(),
                headcount.spectators(),
                roster.rows(),
                settings.minRank(),
                settings.maxRank(),
                settings.dedicated(),
                address,
                atHome || report == null ? address : queryAddress(),
                queryProtocol(),
                settings.rules(),
                updatedAt);
    }

    private String addressAt(int port) {
        return (origin.ip().contains(":") ? "[" + origin.ip() + "]" : origin.ip()) + ":" + port;
    }

    private QueryProtocol queryProtocol() {
        return switch (protocol) {
            case REJOIN -> QueryProtocol.REJOIN;
            case QUAKEWORLD -> QueryProtocol.QUAKEWORLD;
            case GAMESPY -> report != null && report.socket() == null ? QueryProtocol.QR1 : QueryProtocol.QR2;
        };
    }

    ServerSettings givenSettings() {
        return host == null || host.withheld() == null ? settings : host.withheld();
    }

    boolean isHostedBy(String session) {
        return host != null && host.session().equals(session);
    }

    /** Whether the public sees no difference but the time. */
    boolean looksLike(ListedServer other) {
        return new ListedServer(id, protocol, host, origin, settings, roster, other.updatedAt, report)
                .view()
                .equals(other.view());
    }

    public ListedServer with(ServerSettings newSettings) {
        return new ListedServer(id, protocol, host, origin, newSettings, roster, updatedAt, report);
    }

    ListedServer withoutRoom() {
        return new ListedServer(
                id,
                protocol,
                host == null || host.withheld() == null
                        ? host
                        : host.withholding(host.withheld().withoutRoom()),
                origin,
                settings.withoutRoom(),
                roster,
                updatedAt,
                report);
    }

    ListedServer with(Packets packets) {
        Host old = requireNonNull(host);
        return new ListedServer(
                id,
                protocol,
                new Host(old.player(), old.accountId(), old.session(), packets, old.withheld()),
                origin,
                settings,
                roster,
                updatedAt);
    }

    public ListedServer with(ServerRoster newRoster) {
        return new ListedServer(id, protocol, host, origin, settings, newRoster, updatedAt, report);
    }
}
