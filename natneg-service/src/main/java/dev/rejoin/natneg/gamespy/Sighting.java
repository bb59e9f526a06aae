package dev.rejoin.natneg.gamespy;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.wire.gamespy.natneg.NatMessage;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/**
 * One init, as it arrived.
 *
 * @param expected the port types that its sender sends in all
 * @param localIp with {@code localPort}, the address that the game believes it has
 * @param at the server's IP address
 */
record Sighting(
        int index, int portType, List<Integer> expected, String source, String localIp, int localPort, String at) {
    static Sighting of(NatMessage.Init init, InetSocketAddress source, InetAddress at) {
        NatMessage.Origin origin = init.origin();
        return new Sighting(
                origin.index(),
                origin.portType(),
                init.portTypes(),
                Addresses.format(source.getAddress(), source.getPort()),
                Addresses.format(origin.local().getAddress()),
                origin.local().getPort(),
                Addresses.format(at));
    }

    InetSocketAddress from() {
        return Addresses.parse(source).orElseThrow();
    }

    InetAddress ip() {
        return from().getAddress();
    }

    boolean hasPlaceOf(Sighting other) {
        return index == other.index && portType == other.portType;
    }
}
