package dev.rejoin.client;

import java.net.InetSocketAddress;

/** One side's way into a join's relay. {@link GameSocket} uses it for you. */
public record Relay(InetSocketAddress address, String ticket) {
    /** Leaves out the ticket. */
    @Override
    public String toString() {
        return "Relay[address=" + address + "]";
    }
}
