package dev.rejoin.client;

import java.net.InetSocketAddress;

/** The host's side: it answers to wherever the key comes from, and takes the path that the joiner chooses. */
final class HostLink extends Link {
    HostLink(String key, InetSocketAddress declared, Outside outside) {
        super(key, declared, outside);
    }

    @Override
    Signal call() {
        return Signal.PUNCH;
    }

    @Override
    void receive(Signal signal, InetSocketAddress from) {
        if (signal == Signal.PROBE) {
            send(Signal.REPLY, from);
        } else if (signal == Signal.CHOOSE) {
            send(Signal.CHOSEN, from);
            confirm(from);
        }
    }

    @Override
    void searchRound() {
        // The joiner decides.
    }

    @Override
    void keepAlive(InetSocketAddress path) {
        // Answering the joiner's keepalive is enough.
    }
}
