package dev.rejoin.lobby.adapter.gamespy.report;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.live.Replica;
import dev.rejoin.lobby.adapter.gamespy.Challenges;
import dev.rejoin.lobby.adapter.gamespy.GameTitle;
import dev.rejoin.lobby.listing.ListingStatus;
import dev.rejoin.lobby.listing.PublicAddress;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.wire.gamespy.BackslashPairs;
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
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The QR2 hosts whose heartbeats reach this replica. None is listed before it has answered a challenge. */
@Component
class Qr2Hosts {
    /** A little longer than a silent server stays listed. */
    private static final Duration FORGOTTEN_AFTER = Duration.ofSeconds(200);

    private static final int CLOSING = 2;
    private static final int WANTS_CHALLENGE = 3;
    /** Among the SDK's error codes, a failure to connect. */
    private static final int REFUSED = 4;

    private final Map<InetSocketAddress, Host> proven = new ConcurrentHashMap<>();
    private final UnprovenSenders<Candidate> candidates;
    private final HostListings listings;
    private final ReportingSupport support;
    private final GameCatalogue catalogue;
    private final PublicAddress publicAddress;
    private final RateLimiter limiter;
    private final Replica replica;
    private final Clock clock;
    /** @param endpoint holds the last heartbeat, which is far smaller as bytes than parsed */
    record Host(String game, int instance, HostEndpoint endpoint, Instant heardAt) {
        HostReport report() {
            return ((FromHost.Heartbeat)
                            FromHost.decode(endpoint.socket().bytes()).orElseThrow())
                    .report();
        }
    }

    private record Candidate(Host host, GameTitle title, ToHost.Challenge challenge) {}

    Qr2Hosts(
            HostListings listings,
            ReportingSupport support,
            GameCatalogue catalogue,
            PublicAddress publicAddress,
            RateLimiter limiter,
            Replica replica,
            Clock clock) {
        this.candidates = new UnprovenSenders<>(clock);
        this.listings = listings;
        this.support = support;
        this.catalogue = catalogue;
        this.publicAddress = publicAddress;
        this.limiter = limiter;
        this.replica = replica;
        this.clock = clock;
    }
    /** The instance number keeps a forger from speaking for a host. */
    Optional<Host> find(InetSocketAddress address, int instance) {
        return Optional.ofNullable(proven.get(address)).filter(host -> host.instance() == instance);
    }

    void heartbeat(HostEndpoint endpoint, FromHost.Heartbeat heartbeat) {
        BackslashPairs keys = heartbeat.report().keys();
        String gamename = keys.get("gamename").orElse("");
        GameTitle gameTitle = GameTitle.named(catalogue, gamename).orElse(null);
        if (gameTitle == null) {
            support.unknownGame(gamename);
            if (support.admits(endpoint)) {
                endpoint.send(new ToHost.Failure(
                        heartbeat.instance(), REFUSED, "No game file of this Rejoin has the server's gamename."));
            }
            return;
        }
        Host host = new Host(gameTitle.game().id(), heartbeat.instance(), endpoint, clock.instant());
        boolean known = find(endpoint.address(), host.instance())
                .filter(old -> old.game().equals(host.game()))
                .isPresent();
        int state = keys.integer("statechanged").orElse(0);
        if (state == CLOSING) {
            close(gameTitle.game(), host, known);
        } else if (known && state != WANTS_CHALLENGE) {
            limiter.take(
                    Rate.GAMESPY_HEARTBEATS_PER_HOST,
                    endpoint.address().toString(),
                    endpoint.address().getAddress());
            proven.put(endpoint.address(), host);
            support.offloadExclusively(endpoint.address(), () -> publish(endpoint.address()));
        } else if (support.admits(endpoint)) {
            challenge(host, gameTitle);
        }
    }

    void response(HostEndpoint endpoint, FromHost.Response response) {
        InetSocketAddress address = endpoint.address();
        Candidate candidate = candidate(address, response.instance()).orElse(null);
        if (candidate == null) {
            support.dropped("unexpected");
            return;
        }
        candidates.remove(address);
        Host host = candidate.host();
        if (!candidate.title().accepts(candidate.challenge().text(), response.text())) {
            support.wrongKey(candidate.title(), "QR2");
            support.offloadFor(address, () -> {
                listings.explain(host.game(), address, ListingStatus.WRONG_KEY);
                endpoint.send(new ToHost.Failure(host.instance(), REFUSED, HostListings.WRONG_KEY));
            });
            return;
        }
        Host earlier = proven.put(address, host);
        support.offloadExclusively(address, () -> {
            if (earlier != null) {
                delistIfGone(earlier);
            }
            if (publish(address)) {
                endpoint.send(new ToHost.Registered(host.instance()));
            }
        });
    }
    /** A repeated heartbeat gets the same challenge, as the answer to the first may be on its way. */
    private void challenge(Host host, GameTitle gameTitle) {
        InetSocketAddress address = host.endpoint().address();
        ToHost.Challenge challenge = candidate(address, host.instance())
                .map(Candidate::challenge)
                .orElseGet(() -> ToHost.Challenge.of(
                        host.instance(),
                        Challenges.random(6),
                        new InetSocketAddress(publicAddress.seenAs(address.getAddress()), address.getPort())));
        candidates.put(address, new Candidate(host, gameTitle, challenge));
        host.endpoint().send(challenge);
    }

    private Optional<Candidate> candidate(InetSocketAddress address, int instance) {
        return candidates.get(address).filter(candidate -> candidate.host().instance() == instance);
    }
    /** A host that this replica does not know may have been listed by another. */
    private void close(Game game, Host host, boolean known) {
        InetSocketAddress address = host.endpoint().address();
        candidate(address, host.instance()).ifPresent(candidate -> candidates.remove(address));
        if (known) {
            proven.remove(address);
        }
        if (known || support.admits(host.endpoint())) {
            support.offloadExclusively(address, () -> {
                if (listings.isInstance(game, address, host.instance())) {
                    delistIfGone(host);
                }
            });
        }
    }

    private void delistIfGone(Host host) {
        Host present = proven.get(host.endpoint().address());
        if (present == null || !present.game().equals(host.game())) {
            listings.remove(host.game(), host.endpoint().address());
        }
    }
    /** A host that is refused is forgotten, so that the caps bound our memory too. */
    private boolean publish(InetSocketAddress address) {
        Host host = proven.get(address);
        if (host == null) {
            return false;
        }
        String source = IpAddresses.format(address);
        if (listings.putQr2(host.game(), address, host.report(), new Qr2Route(replica.id(), source, host.instance()))) {
            return true;
        }

        proven.remove(address, host);
        host.endpoint()
                .send(new ToHost.Failure(
                        host.instance(), REFUSED, "Rejoin does not list the server. Its /v1/diagnosis says why."));
        return false;
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void sweep() {
        Instant cutoff = clock.instant().minus(FORGOTTEN_AFTER);
        proven.values().removeIf(host -> host.heardAt().isBefore(cutoff));
        for (Candidate silent : candidates.expire()) {
            listings.explain(silent.host().game(), silent.host().endpoint().address(), ListingStatus.NO_ANSWER);
        }
    }
}
