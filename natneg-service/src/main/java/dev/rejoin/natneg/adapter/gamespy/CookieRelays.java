package dev.rejoin.natneg.adapter.gamespy;

import dev.rejoin.contracts.api.AddressScope;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.natneg.relay.RelayPool;
import dev.rejoin.natneg.relay.RelayProperties;
import dev.rejoin.platform.address.DefaultAddressProperties;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.List;
import org.springframework.stereotype.Service;

/** Opens relays for GameSpy's NAT negotiation, on this replica. They share the ports and the quotas of the others. */
@Service
class CookieRelays {
    private final RelayPool pool;

    /** The addresses are what each side is told, in their order. */
    record Opened(List<String> addresses, Runnable release) {}

    CookieRelays(RelayPool pool) {
        this.pool = pool;
    }

    /** Throws a {@link Refusal} if there is no relay to be had. */
    Opened open(Game game, InetAddress payer, int cookie, List<NegotiationSide> sides) {
        List<InetAddress> told = sides.stream().map(this::addressFor).toList();
        RelayPool.Relay relay = pool.open(
                new RelayPool.Payer(game, null, payer),
                new PingAdmission(
                        cookie, sides.stream().map(NegotiationSide::ips).toList()),
                idle -> {});
        return new Opened(
                told.stream()
                        .map(ip -> IpAddresses.format(ip, relay.socket().port()))
                        .toList(),
                () -> pool.release(relay));
    }

    /** A game gets one address and no second try, so a relay that it cannot reach is worse than none. */
    private InetAddress addressFor(NegotiationSide side) {
        ReceivedInit playing = side.playing();
        InetAddress ip = pool.addresses()
                .forPlayer(playing.ip(), IpAddresses.parseIp(playing.at()).orElseThrow());
        if (!(ip instanceof Inet4Address) || AddressScope.of(ip).compareTo(AddressScope.of(playing.ip())) < 0) {
            throw Refusal.unavailable("The relay has no IPv4 address that this player can reach. Set "
                    + DefaultAddressProperties.SETTING + " or " + RelayProperties.PUBLIC_ADDRESS + ".");
        }
        return ip;
    }
}
