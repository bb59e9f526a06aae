package dev.rejoin.lobby.server;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.api.PlayerRef;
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
public record Server(
        String id,
        Protocol protocol,
        @Nullable Host host,
        Origin origin,
        ServerSettings settings,
        Roster roster,
        Instant updatedAt,
        @Nullable Report report) {
    public Server(
            String id,
            Protocol protocol,
            @Nullable Host host,
            Origin origin,
            ServerSettings settings,
            Roster roster,
            Instant updatedAt) {
        this(id, protocol, host, origin, settings, roster, updatedAt, null);
    }

    /**
     * For GameSpy's browsers only.
     *
     * @param keys as the host sent them, its private addresses included
     * @param socket null if the host takes no messages
     */
    public record Report(Map<String, String> keys, @Nullable Socket socket) {}

    /** The replica that a host reports to, the address that it reports from, and its number for this start. */
    public record Socket(String replica, String source, int instance) {}

    public record Host(PlayerRef player, long accountId, String session, Packets packets) {}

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
            return new Origin(Addresses.format(address), Addresses.subscriber(address));
        }
    }

    /** For those whom the host has admitted. */
    public String address() {
        return (origin.ip().contains(":") ? "[" + origin.ip() + "]" : origin.ip()) + ":" + settings.port();
    }

    public ServerView view() {
        boolean atHome = protocol == Protocol.REJOIN && !settings.dedicated();
        return new ServerView(
                id,
                protocol,
                settings.name(),
                host == null ? null : host.player(),
                settings.room(),
                settings.map(),
                settings.mode(),
                settings.maxPlayers(),
                roster.rows(),
                settings.minRank(),
                settings.maxRank(),
                settings.dedicated(),
                atHome ? null : address(),
                settings.rules(),
                updatedAt);
    }

    boolean isHostedBy(String session) {
        return host != null && host.session().equals(session);
    }

    /** Whether the public sees no difference but the time. */
    boolean looksLike(Server other) {
        return new Server(id, protocol, host, origin, settings, roster, other.updatedAt)
                .view()
                .equals(other.view());
    }

    Server with(ServerSettings newSettings) {
        return new Server(id, protocol, host, origin, newSettings, roster, updatedAt, report);
    }

    Server with(Packets packets) {
        Host old = requireNonNull(host);
        return new Server(
                id,
                protocol,
                new Host(old.player(), old.accountId(), old.session(), packets),
                origin,
                settings,
                roster,
                updatedAt);
    }

    Server with(Roster newRoster) {
        return new Server(id, protocol, host, origin, settings, newRoster, updatedAt, report);
    }
}
