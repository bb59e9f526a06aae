package dev.rejoin.client;

import java.net.InetSocketAddress;

/** The host's side: it answers to wherever the key comes from, and takes the path that the joiner chooses. */
final class HostLink extends PeerLink {
    HostLink(String key, InetSocketAddress declared, Callbacks callbacks) {
        super(PunchPacket.PUNCH, key, declared, callbacks);
    }

    @Override
    void receive(PunchPacket packet, InetSocketAddress from) {
        if (packet == PunchPacket.PROBE) {
            send(PunchPacket.REPLY, from);
        } else if (packet == PunchPacket.CHOOSE) {
            send(PunchPacket.CHOSEN, from);
            confirm(from);
        }
    }
}
