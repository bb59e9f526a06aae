package dev.rejoin.lobby.adapter.gamespy.report;

import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.platform.net.Datagram;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.platform.net.UdpPort;
import dev.rejoin.wire.gamespy.report.FromHost;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Proves the address of a host that repeats nothing of what it is sent. Its answer still shows one thing, the port that
 * asked. So it is asked from five of 32 ports in turn, and an answer at a wrong one ends the attempt: a forger who cannot
 * see the requests passes once in 24 million. Each request but the first follows a right answer, so nothing is amplified.
 */
@Component
class SourcePortProofs {
    private static final int PORTS = 32;
    private static final int ROUNDS = 5;

    private final SecureRandom random = new SecureRandom();
    /** By our own address. They are opened when a host first needs them. */
    private final Map<InetAddress, List<UdpPort>> ports = new ConcurrentHashMap<>();

    private final UnprovenSenders<Attempt> attempts;
    private final SocketListeners listeners;
    private final ReportingSupport support;

    /** @param order the places in {@code ports} to ask from, of which {@code passed} have been answered */
    private record Attempt(InetAddress local, List<UdpPort> ports, List<Integer> order, int passed, Runnable proved) {}

    SourcePortProofs(SocketListeners listeners, ReportingSupport support, Clock clock) {
        this.attempts = new UnprovenSenders<>(clock);
        this.listeners = listeners;
        this.support = support;
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void expireAttempts() {
        attempts.expire();
    }

    /** Starts an attempt, or repeats the last request of an open one. {@code proved} runs on an event loop. */
    void ask(HostEndpoint host, Runnable proved) {
        support.offloadFor(host.address(), () -> {
            InetAddress local = host.socket().arrivedAt().getAddress();
            List<UdpPort> ours = ports.computeIfAbsent(local, this::open);
            synchronized (this) {
                Attempt earlier = attempts.get(host.address()).orElse(null);
                send(
                        host.address(),
                        earlier == null
                                ? new Attempt(local, ours, draw(), 0, proved)
                                : new Attempt(local, ours, earlier.order(), earlier.passed(), proved));
            }
        });
    }

    private List<Integer> draw() {
        return random.ints(0, PORTS).distinct().limit(ROUNDS).boxed().toList();
    }

    private void send(InetSocketAddress host, Attempt attempt) {
        attempts.put(host, attempt);
        attempt.ports().get(attempt.order().get(attempt.passed())).send(attempt.local(), host, ProbeV1.STATUS.encode());
    }

    private void received(int place, Datagram datagram) {
        Attempt finished = advance(place, datagram.from());
        if (finished != null) {
            finished.proved().run();
        }
    }

    /** An answer at the port of an earlier round is a further part of that status. */
    private synchronized @Nullable Attempt advance(int place, InetSocketAddress host) {
        Attempt attempt = attempts.get(host).orElse(null);
        if (attempt == null) {
            return null;
        }
        int round = attempt.order().indexOf(place);
        if (round < 0 || round > attempt.passed()) {
            attempts.remove(host);
            support.dropped("forged");
        } else if (round == attempt.passed() && round == ROUNDS - 1) {
            attempts.remove(host);
            return attempt;
        } else if (round == attempt.passed()) {
            send(host, new Attempt(attempt.local(), attempt.ports(), attempt.order(), round + 1, attempt.proved()));
        }
        return null;
    }

    private List<UdpPort> open(InetAddress local) {
        List<UdpPort> opened = new ArrayList<>();
        try {
            while (opened.size() < PORTS) {
                int place = opened.size();
                opened.add(listeners.ephemeralUdp(
                        WellKnownPort.GAMESPY_REPORTING,
                        local,
                        FromHost.MAX_BYTES,
                        datagram -> received(place, datagram)));
            }
            return opened;
        } catch (IOException e) {
            opened.forEach(UdpPort::close);
            throw new UncheckedIOException(e);
        }
    }
}
