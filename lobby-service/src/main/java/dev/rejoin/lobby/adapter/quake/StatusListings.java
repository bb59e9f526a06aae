package dev.rejoin.lobby.adapter.quake;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.serverkey.ServerKey;
import dev.rejoin.lobby.listing.ListingStatus;
import dev.rejoin.lobby.listing.UnmodifiedServers;
import dev.rejoin.lobby.login.LoginListings;
import dev.rejoin.lobby.server.ReportingProtocol;
import dev.rejoin.lobby.server.ServerRoster;
import dev.rejoin.wire.quake.ServerStatus;
import java.net.InetSocketAddress;
import java.util.List;
import org.springframework.stereotype.Component;

/** Puts QuakeWorld servers into the list by their status, and takes them out. Its methods block. */
@Component
class StatusListings {
    private static final ReportingProtocol PROTOCOL = ReportingProtocol.QUAKEWORLD;

    private final UnmodifiedServers servers;
    private final LoginListings logins;

    StatusListings(UnmodifiedServers servers, LoginListings logins) {
        this.servers = servers;
        this.logins = logins;
    }

    boolean admits(Game game, InetSocketAddress from) {
        return servers.admits(game, PROTOCOL, from);
    }

    /** Says whether it is listed. */
    boolean list(Game game, InetSocketAddress from, ServerStatus status) {
        StatusMapper mapped = StatusMapper.of(
                status, from.getPort(), requireNonNull(game.quakeworld()).room());
        String tag = status.info().get(ServerKey.TAG_NAME);
        List<String> flags =
                status.clients().stream().map(ServerStatus.Client::flag).toList();
        return servers.put(
                game,
                PROTOCOL,
                from,
                mapped.settings(),
                new ServerRoster(mapped.rows(), List.of()),
                null,
                server -> logins.complete(game, server, tag != null && ServerKey.isTag(tag) ? tag : null, flags));
    }

    void delist(Game game, InetSocketAddress from, ListingStatus status, String detail) {
        servers.find(game, PROTOCOL, from).ifPresent(server -> logins.delisted(game, server.id()));
        servers.remove(game, PROTOCOL, from, status, detail);
    }
}
