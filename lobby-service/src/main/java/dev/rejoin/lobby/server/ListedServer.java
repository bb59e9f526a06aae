package dev.rejoin.lobby.server;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.error.Refusal;
import java.net.InetAddress;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a listed server, its hidden address included. Show only its {@link #view}.
 *
 * @param host null for a server of an old protocol
 * @param updatedAt the time of its last heartbeat
 * @param protocolData null where its protocol needs none
 * @param owner the host of an unmodified server, once that has proved their key
 */
public record ListedServer(
        String id,
        ReportingProtocol protocol,
        @Nullable Host host,
        Origin origin,
        ServerSettings settings,
        ServerRoster roster,
        Instant updatedAt,
        @Nullable ProtocolData protocolData,
        @Nullable Owner owner) {
    public record Owner(PlayerRef player, long accountId) {}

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
        Integer gamePort = protocolData == null ? null : protocolData.gamePort();
        return gamePort == null ? queryAddress() : addressAt(gamePort);
    }

    /** Where it answers pings and queries. A server of an old protocol has proved this one. */
    public String queryAddress() {
        return addressAt(settings.port());
    }

    /** Whether its address is a player's own, which the API does not show. */
    public boolean isAtHome() {
        return !settings.dedicated() && (protocolData == null || !protocolData.publicHost());
    }

    public ServerView view() {
        boolean atHome = isAtHome();
        ServerRoster.Headcount headcount = roster.headcount();

        return new ServerView(
                id,
                protocol,
                settings.name(),
                hostPlayer(),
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
                atHome ? null : address(),
                atHome ? null : queryAddress(),
                queryProtocol(),
                owner != null,
                settings.rules(),
                updatedAt);
    }

    @Nullable
    PlayerRef hostPlayer() {
        if (host != null) {
            return host.player();
        }
        return owner == null ? null : owner.player();
    }

    private String addressAt(int port) {
        return (origin.ip().contains(":") ? "[" + origin.ip() + "]" : origin.ip()) + ":" + port;
    }

    private QueryProtocol queryProtocol() {
        return protocolData == null ? protocol.usualQueryProtocol : protocolData.queryProtocol();
    }

    ServerSettings givenSettings() {
        return host == null || host.withheld() == null ? settings : host.withheld();
    }

    boolean isHostedBy(String session) {
        return host != null && host.session().equals(session);
    }

    void requireHostedBy(String session) {
        if (!isHostedBy(session)) {
            throw Refusal.forbidden("Only the session that listed a server may change it.");
        }
    }

    /** Whether the public sees no difference but the time. */
    boolean looksLike(ListedServer other) {
        return new ListedServer(id, protocol, host, origin, settings, roster, other.updatedAt, protocolData, owner)
                .view()
                .equals(other.view());
    }

    public ListedServer with(ServerSettings newSettings) {
        return new ListedServer(id, protocol, host, origin, newSettings, roster, updatedAt, protocolData, owner);
    }

    public ListedServer ownedBy(@Nullable Owner newOwner) {
        return new ListedServer(id, protocol, host, origin, settings, roster, updatedAt, protocolData, newOwner);
    }

    ListedServer withoutRoom() {
        Host next = host == null || host.withheld() == null
                ? host
                : host.withholding(host.withheld().withoutRoom());
        return new ListedServer(
                id, protocol, next, origin, settings.withoutRoom(), roster, updatedAt, protocolData, owner);
    }

    ListedServer with(Packets packets) {
        Host old = requireNonNull(host);
        Host next = new Host(old.player(), old.accountId(), old.session(), packets, old.withheld());
        return new ListedServer(id, protocol, next, origin, settings, roster, updatedAt, protocolData, owner);
    }

    public ListedServer with(ServerRoster newRoster) {
        return new ListedServer(id, protocol, host, origin, settings, newRoster, updatedAt, protocolData, owner);
    }
}
