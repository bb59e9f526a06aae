package dev.rejoin.lobby.gamespy.report;

import dev.rejoin.lobby.listing.PublicAddress;
import dev.rejoin.lobby.listing.Verdict;
import dev.rejoin.lobby.server.Server;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.Replica;
import dev.rejoin.platform.time.Jobs;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.report.FromHost;
import dev.rejoin.wire.gamespy.report.HostReport;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** The QR2 hosts whose heartbeats reach this replica. None is listed before it has answered a challenge. */
@Component
class Hosts {
    /** A little longer than a silent server stays listed. */
    private static final Duration FORGOTTEN_AFTER = Duration.ofSeconds(200);

    private static final int CLOSING = 2;
    private static final int WANTS_CHALLENGE = 3;
    /** Among the SDK's error codes, a failure to connect. */
    private static final int REFUSED = 4;

    private final Map<InetSocketAddress, Host> proven = new ConcurrentHashMap<>();
    private final Waiting<Candidate> candidates;
    private final Listings listings;
    private final Gate gate;
    private final GameCatalogue catalogue;
    private final PublicAddress publicAddress;
    private final RateLimiter limiter;
    private final Replica replica;
    private final Clock clock;
    /** @param peer holds the last heartbeat, which is far smaller as bytes than parsed */
    record Host(String game, int instance, Peer peer, Instant heardAt) {
        HostReport report() {
            return ((FromHost.Heartbeat) FromHost.decode(peer.socket().bytes()).orElseThrow()).report();
        }
    }

    private record Candidate(Host host, Edition edition, ToHost.Challenge challenge) {}

    Hosts(
            Listings listings,
            Gate gate,
            GameCatalogue catalogue,
            PublicAddress publicAddress,
            RateLimiter limiter,
            Replica replica,
            Clock clock,
            Jobs jobs) {
        this.candidates = new Waiting<>(clock);
        this.listings = listings;
        this.gate = gate;
        this.catalogue = catalogue;
        this.publicAddress = publicAddress;
        this.limiter = limiter;
        this.replica = replica;
        this.clock = clock;
        jobs.every("gamespy-hosts", Duration.ofSeconds(2), this::sweep);
    }
    /** The instance number keeps a forger from speaking for a host. */
    Optional<Host> find(InetSocketAddress address, int instance) {
        return Optional.ofNullable(proven.get(address)).filter(host -> host.instance() == instance);
    }

    void heartbeat(Peer peer, FromHost.Heartbeat heartbeat) {
        Pairs keys = heartbeat.report().keys();
        String gamename = keys.get("gamename").orElse("");
        Edition edition = Edition.named(catalogue, gamename).orElse(null);
        if (edition == null) {
            gate.unknownGame(gamename);
            if (gate.admits(peer)) {
                peer.send(new ToHost.Failure(
                        heartbeat.instance(), REFUSED, "No game file of this Rejoin has the server's gamename."));
            }
            return;
        }
        Host host = new Host(edition.game().id(), heartbeat.instance(), peer, clock.instant());
        boolean known = find(peer.address(), host.instance())
                .filter(old -> old.game().equals(host.game()))
                .isPresent();
        int state = keys.integer("statechanged").orElse(0);
        if (state == CLOSING) {
            close(edition.game(), host, known);
        } else if (known && state != WANTS_CHALLENGE) {
            limiter.take(
                    Rate.GAMESPY_HEARTBEATS_PER_HOST,
                    peer.address().toString(),
                    peer.address().getAddress());
            proven.put(peer.address(), host);
            gate.offload(peer.address(), () -> publish(peer.address()));
        } else if (gate.admits(peer)) {
            challenge(host, edition);
        }
    }

    void response(Peer peer, FromHost.Response response) {
        InetSocketAddress address = peer.address();
        Candidate candidate = candidate(address, response.instance()).orElse(null);
        if (candidate == null) {
            gate.dropped("unexpected");
            return;
        }
        candidates.remove(address);
        Host host = candidate.host();
        if (!candidate.edition().accepts(candidate.challenge().text(), response.text())) {
            gate.wrongKey(candidate.edition(), "QR2");
            gate.offloadFor(address, () -> {
                listings.explain(host.game(), address, Verdict.WRONG_KEY, Listings.WRONG_KEY);
                peer.send(new ToHost.Failure(host.instance(), REFUSED, Listings.WRONG_KEY));
            });
            return;
        }
        Host earlier = proven.put(address, host);
        gate.offload(address, () -> {
            if (earlier != null) {
                delistIfGone(earlier);
            }
            if (publish(address)) {
                peer.send(new ToHost.Registered(host.instance()));
            }
        });
    }
    /** A repeated heartbeat gets the same challenge, as the answer to the first may be on its way. */
    private void challenge(Host host, Edition edition) {
        InetSocketAddress address = host.peer().address();
        ToHost.Challenge challenge = candidate(address, host.instance())
                .map(Candidate::challenge)
                .orElseGet(() -> ToHost.Challenge.of(
                        host.instance(),
                        Letters.random(6),
                        new InetSocketAddress(
                                publicAddress.of(address.getAddress()).orElse(address.getAddress()),
                                address.getPort())));
        candidates.put(address, new Candidate(host, edition, challenge));
        host.peer().send(challenge);
    }

    private Optional<Candidate> candidate(InetSocketAddress address, int instance) {
        return candidates.get(address).filter(candidate -> candidate.host().instance() == instance);
    }
    /** A host that this replica does not know may have been listed by another. */
    private void close(Game game, Host host, boolean known) {
        InetSocketAddress address = host.peer().address();
        candidate(address, host.instance()).ifPresent(candidate -> candidates.remove(address));
        if (known) {
            proven.remove(address);
        }
        if (known || gate.admits(host.peer())) {
            gate.offload(address, () -> {
                if (listings.isInstance(game, address, host.instance())) {
                    delistIfGone(host);
                }
            });
        }
    }

    private void delistIfGone(Host host) {
        Host present = proven.get(host.peer().address());
        if (present == null || !present.game().equals(host.game())) {
            listings.remove(host.game(), host.peer().address());
        }
    }
    /** A host that is refused is forgotten, so that the caps bound our memory too. */
    private boolean publish(InetSocketAddress address) {
        Host host = proven.get(address);
        if (host == null) {
            return false;
        }
        if (listings.putQr2(
                host.game(),
                address,
                host.report(),
                new Server.Socket(
                        replica.id(), Addresses.format(address.getAddress(), address.getPort()), host.instance()))) {
            return true;
        }

        proven.remove(address, host);
        host.peer()
                .send(new ToHost.Failure(
                        host.instance(), REFUSED, "Rejoin does not list the server. Its /v1/diagnosis says why."));
        return false;
    }

    private void sweep() {
        Instant cutoff = clock.instant().minus(FORGOTTEN_AFTER);
        proven.values().removeIf(host -> host.heardAt().isBefore(cutoff));
        for (Candidate silent : candidates.expire()) {
            listings.explain(
                    silent.host().game(), silent.host().peer().address(), Verdict.NO_ANSWER, Listings.NO_ANSWER);
        }
    }
}
