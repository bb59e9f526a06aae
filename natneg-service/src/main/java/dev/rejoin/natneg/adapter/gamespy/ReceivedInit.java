package dev.rejoin.natneg.adapter.gamespy;

import dev.rejoin.contracts.api.IpAddresses;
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
record ReceivedInit(
        int index, int portType, List<Integer> expected, String source, String localIp, int localPort, String at) {
    static ReceivedInit of(NatMessage.Init init, InetSocketAddress source, InetAddress at) {
        NatMessage.Origin origin = init.origin();
        return new ReceivedInit(
                origin.index(),
                origin.portType(),
                init.portTypes(),
                IpAddresses.format(source),
                IpAddresses.format(origin.local().getAddress()),
                origin.local().getPort(),
                IpAddresses.format(at));
    }

    InetSocketAddress from() {
        return IpAddresses.parse(source).orElseThrow();
    }

    InetAddress ip() {
        return from().getAddress();
    }

    boolean hasPlaceOf(ReceivedInit other) {
        return index == other.index && portType == other.portType;
    }
}
