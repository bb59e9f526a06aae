package dev.rejoin.wire.gamespy.browse;

import dev.rejoin.wire.gamespy.ByteReader;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A server or a group in a list of version 2.
 *
 * @param local the host's address on its own network, for players who share its public one
 * @param direct whether it can be queried and joined without NAT negotiation
 */
public record ListEntry(
        InetSocketAddress address,
        @Nullable InetSocketAddress local,
        boolean direct,
        boolean negotiates,
        Map<String, String> keys) {
    /** A group's id stands where a server's IP address does. */
    public static ListEntry group(int id, Map<String, String> keys) {
        return new ListEntry(new InetSocketAddress(ByteReader.ipOf(id), 0), null, false, false, keys);
    }

    public ListEntry withoutKeys() {
        return new ListEntry(address, local, direct, negotiates, Map.of());
    }

    /** Empty if the key is missing. Games ignore the letter case of keys. */
    public String value(String key) {
        String exact = keys.get(key);
        if (exact != null) {
            return exact;
        }
        for (Map.Entry<String, String> pair : keys.entrySet()) {
            if (pair.getKey().equalsIgnoreCase(key)) {
                return pair.getValue();
            }
        }
        return "";
    }

    public int groupId() {
        return ByteBuffer.wrap(address.getAddress().getAddress()).getInt();
    }
}
