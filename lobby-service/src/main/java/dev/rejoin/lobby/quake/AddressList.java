package dev.rejoin.lobby.quake;

import static java.util.Objects.requireNonNull;

import dev.rejoin.lobby.listing.PublicAddress;
import dev.rejoin.lobby.server.Server;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.lobby.server.ServerView;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.game.Game;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.List;
import org.springframework.stereotype.Component;

/** The addresses that stock browsers are given. */
@Component
class AddressList {
    private final ServerList list;
    private final PublicAddress publicAddress;

    AddressList(ServerList list, PublicAddress publicAddress) {
        this.list = list;
        this.publicAddress = publicAddress;
    }

    /** Of every protocol, unless the host's address is hidden. The busiest come first, as a long list is cut. */
    List<InetSocketAddress> of(Game game) {
        return list.all(game)
                .map(Server::view)
                .filter(server -> server.address() != null)
                .sorted(Comparator.<ServerView>comparingInt(
                                server -> -server.players().size())
                        .thenComparing(ServerView::id))
                .flatMap(server -> Addresses.parse(requireNonNull(server.address())).stream())
                .flatMap(address ->
                        publicAddress
                                .of(address.getAddress())
                                .map(ip -> new InetSocketAddress(ip, address.getPort()))
                                .stream())
                .distinct()
                .toList();
    }
}
