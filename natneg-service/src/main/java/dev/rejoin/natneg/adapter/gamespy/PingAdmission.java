package dev.rejoin.natneg.adapter.gamespy;

import dev.rejoin.natneg.relay.RelayAdmission;
import dev.rejoin.wire.gamespy.natneg.NatMessage;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * For games that know nothing of the relay and take it for their partner. A side is the first socket at one of its IP
 * addresses that pings with the cookie. Two sides that share an address are the first two.
 */
final class PingAdmission implements RelayAdmission {
    private final int cookie;
    private final List<Set<InetAddress>> ips;
    private final Map<InetSocketAddress, Integer> sides = new HashMap<>();

    PingAdmission(int cookie, List<Set<InetAddress>> ips) {
        this.cookie = cookie;
        this.ips = ips;
    }

    @Override
    public @Nullable Verdict examine(ByteBuffer datagram, InetSocketAddress sender, long nowMillis) {
        if (sides.containsKey(sender)) {
            return null;
        }
        for (int side = 0; side < 2; side++) {
            if (!sides.containsValue(side) && ips.get(side).contains(sender.getAddress()) && isPing(datagram)) {
                sides.put(sender, side);
                return new Verdict(side, null, true);
            }
        }
        return Verdict.DROP;
    }

    private boolean isPing(ByteBuffer datagram) {
        byte[] bytes = new byte[datagram.remaining()];
        datagram.get(datagram.position(), bytes);
        return NatMessage.decode(bytes)
                .filter(message -> message instanceof NatMessage.Ping && message.cookie() == cookie)
                .isPresent();
    }
}
