package dev.rejoin.lobby.gamespy.report;

import dev.rejoin.lobby.listing.Verdict;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.time.Jobs;
import dev.rejoin.wire.gamespy.ChallengeResponse;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Hosts of version 1. Their heartbeat holds no keys and comes only every five minutes, so we challenge and ask them ourselves. */
@Component
class HostsV1 {
    private static final Duration POLL_PERIOD = Duration.ofSeconds(45);
    private static final Duration FORGOTTEN_AFTER = Duration.ofMinutes(16);
    private static final int MAX_PORT = 0xffff;
    private final Map<InetSocketAddress, Host> listed = new HashMap<>();
    private final Waiting<Probe> probes;
    private final Listings listings;
    private final Gate gate;
    private final GameCatalogue catalogue;
    private final Clock clock;
    /** @param source where its heartbeats come from, which need not be where it answers */
    private record Host(Edition edition, Peer peer, InetSocketAddress source, Instant heardAt, Instant polledAt) {}
    /** @param asked every address that was challenged for the same heartbeat */
    private record Probe(
            Host host,
            String letters,
            boolean closing,
            List<InetSocketAddress> asked,
            @Nullable StatusParts status) {}

    HostsV1(Listings listings, Gate gate, GameCatalogue catalogue, Clock clock, Jobs jobs) {
        this.probes = new Waiting<>(clock);
        this.listings = listings;
        this.gate = gate;
        this.catalogue = catalogue;
        this.clock = clock;
        jobs.every("gamespy-hosts-v1", Duration.ofSeconds(2), this::sweep);
    }

    synchronized void received(Peer peer, Pairs message) {
        if (message.command().equals("heartbeat")) {
            heartbeat(peer, message);
            return;
        }
        Probe probe = probes.get(peer.address()).orElse(null);
        if (probe == null) {
            gate.dropped("unexpected");
        } else if (probe.status() == null) {
            message.get("validate").ifPresent(response -> validate(probe, response));
        } else if (message.get("validate").isEmpty()) {
            probe.status().add(message).ifPresent(keys -> describe(probe, keys));
        }
    }
    /** NAT may change the port that a host declares, and a host may not read the one that it sends from. So both are asked. */
    private void heartbeat(Peer peer, Pairs message) {
        Edition edition =
                Edition.named(catalogue, message.get("gamename").orElse("")).orElse(null);
        if (edition == null) {
            gate.dropped("unknown-game");
            return;
        }
        int declared = message.integer("heartbeat")
                .filter(port -> port > 0 && port <= MAX_PORT)
                .orElse(peer.address().getPort());
        List<InetSocketAddress> both = Stream.of(peer.atPort(declared).address(), peer.address())
                .distinct()
                .toList();
        List<InetSocketAddress> asked = both.stream()
                .filter(address -> isListedFrom(address, peer.address()))
                .findFirst()
                .map(List::of)
                .orElse(both);
        boolean closing = message.get("statechanged").equals(Optional.of("2"));
        for (InetSocketAddress address : asked) {
            if (gate.admits(peer)) {
                challenge(
                        new Host(
                                edition,
                                peer.atPort(address.getPort()),
                                peer.address(),
                                clock.instant(),
                                clock.instant()),
                        closing,
                        asked);
            }
        }
    }

    private boolean isListedFrom(InetSocketAddress address, InetSocketAddress source) {
        Host host = listed.get(address);
        return host != null && host.source().equals(source);
    }

    private void challenge(Host host, boolean closing, List<InetSocketAddress> asked) {
        InetSocketAddress address = host.peer().address();
        String letters = probes.get(address)
                .filter(probe -> probe.status() == null)
                .map(Probe::letters)
                .orElseGet(() -> Letters.random(6));
        probes.put(address, new Probe(host, letters, closing, asked, null));
        host.peer().send(new ToHost.Version1(Pairs.of("secure", letters)));
    }

    private void validate(Probe probe, String response) {
        Host host = probe.host();
        InetSocketAddress address = host.peer().address();
        // A server that is listed already may be a neighbour that has the declared port, so the other address keeps its
        // chance.
        if (!listed.containsKey(address)) {
            probe.asked().forEach(probes::remove);
        }
        if (ChallengeResponse.of(host.edition().key(), probe.letters()).equals(response)) {
            probes.put(address, new Probe(host, probe.letters(), probe.closing(), probe.asked(), new StatusParts()));
            host.peer().send(new ToHost.Version1(Pairs.of("status", "")));
        } else {
            gate.dropped("wrong-key");
            gate.offloadFor(
                    address,
                    () -> listings.explain(host.edition().game().id(), address, Verdict.WRONG_KEY, Listings.WRONG_KEY));
        }
    }

    private void describe(Probe probe, Pairs keys) {
        Host host = probe.host();
        InetSocketAddress address = host.peer().address();
        probes.remove(address);
        if (keys.get("gamemode").equals(Optional.of("exiting"))) {
            delist(host);
            return;
        }
        listed.put(address, host);
        gate.offload(address, () -> {
            if (isCurrent(host) && !listings.put(host.edition().game().id(), address, keys, null)) {
                forget(host);
            }
        });
    }

    private synchronized boolean isCurrent(Host host) {
        return host.equals(listed.get(host.peer().address()));
    }

    private synchronized void forget(Host host) {
        listed.remove(host.peer().address(), host);
    }

    private void delist(Host host) {
        InetSocketAddress address = host.peer().address();
        if (listed.remove(address) != null) {
            gate.offload(address, () -> listings.remove(host.edition().game().id(), address));
        }
    }
    /** Anyone can forge a farewell, so it counts only once the host has stopped answering. */
    private synchronized void sweep() {
        for (Probe silent : probes.expire()) {
            Host host = silent.host();
            if (silent.closing()) {
                delist(host);
            } else {
                gate.offloadFor(
                        host.peer().address(),
                        () -> listings.explain(
                                host.edition().game().id(),
                                host.peer().address(),
                                Verdict.NO_ANSWER,
                                Listings.NO_ANSWER));
            }
        }
        Instant now = clock.instant();
        listed.values().removeIf(host -> host.heardAt().plus(FORGOTTEN_AFTER).isBefore(now));
        listed.replaceAll((address, host) -> {
            if (host.polledAt().plus(POLL_PERIOD).isAfter(now)
                    || probes.get(address).isPresent()) {
                return host;
            }
            Host polled = new Host(host.edition(), host.peer(), host.source(), host.heardAt(), now);
            challenge(polled, false, List.of(address));
            return polled;
        });
    }
}
