package dev.rejoin.lobby.adapter.gamespy.report;

import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.lobby.adapter.gamespy.Challenges;
import dev.rejoin.lobby.adapter.gamespy.GameTitle;
import dev.rejoin.lobby.listing.ListingStatus;
import dev.rejoin.wire.gamespy.BackslashPairs;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Hosts of version 1. Their heartbeat holds no keys and comes only every five minutes, so we challenge and ask them ourselves. */
@Component
class HostsV1 {
    private static final Duration POLL_PERIOD = Duration.ofSeconds(45);
    private static final Duration ASKED_AGAIN_AFTER = Duration.ofSeconds(3);
    private static final Duration FORGOTTEN_AFTER = Duration.ofMinutes(16);
    /** A host that was only loading a map is found again by a poll within this time. */
    private static final Duration AWAITED_AFTER_FAREWELL = Duration.ofSeconds(70);

    private static final Duration POLL_PERIOD_AFTER_FAREWELL = Duration.ofSeconds(10);

    private final Map<InetSocketAddress, Host> proven = new HashMap<>();
    private final UnprovenSenders<ProbeV1> probes;
    private final SourcePortProofs proofs;
    private final HostListings listings;
    private final ReportingSupport support;
    private final GameCatalogue catalogue;
    private final Clock clock;

    /** A host as of its last status. */
    private static final class Host {
        final HostEndpoint endpoint;
        final HeartbeatV1 heartbeat;
        /** Tells one server that answers at two ports from two servers. */
        final List<Optional<String>> identity;

        Instant polledAt;
        Instant forgottenAt;
        boolean gone;

        Host(HostEndpoint endpoint, HeartbeatV1 heartbeat, BackslashPairs status, Instant now) {
            this.endpoint = endpoint;
            this.heartbeat = heartbeat;
            identity = List.of(status.get("hostname"), status.get("hostport"));
            polledAt = now;
            forgottenAt = heartbeat.at().plus(FORGOTTEN_AFTER);
        }
    }

    HostsV1(
            SourcePortProofs proofs,
            HostListings listings,
            ReportingSupport support,
            GameCatalogue catalogue,
            Clock clock) {
        this.probes = new UnprovenSenders<>(clock);
        this.proofs = proofs;
        this.listings = listings;
        this.support = support;
        this.catalogue = catalogue;
        this.clock = clock;
    }

    synchronized void received(HostEndpoint endpoint, BackslashPairs message) {
        if (message.command().equals("heartbeat")) {
            // JetFighter IV gives its title, and a game file's gamenames have no spaces.
            String gamename = message.get("gamename").orElse("").strip().replace(' ', '_');
            GameTitle.named(catalogue, gamename)
                    .ifPresentOrElse(
                            gameTitle -> heartbeat(HeartbeatV1.of(gameTitle, endpoint, message, clock.instant())),
                            () -> support.unknownGame(gamename));
            return;
        }
        ProbeV1 probe = probes.get(endpoint.address()).orElse(null);
        if (probe == null) {
            support.dropped("unexpected");
        } else if (probe.status == null) {
            message.get("validate").ifPresent(response -> validate(probe, response));
        } else if (message.get("validate").isEmpty()) {
            probe.status.add(message).ifPresent(status -> onStatus(probe, status));
        }
    }

    private void heartbeat(HeartbeatV1 heartbeat) {
        for (HostEndpoint endpoint : heartbeat.candidates()) {
            if (mayClaim(heartbeat, endpoint.address()) && support.admits(endpoint)) {
                // The answer to an earlier challenge may be on its way.
                String challenge = probes.get(endpoint.address())
                        .filter(earlier -> earlier.status == null)
                        .map(earlier -> earlier.challenge)
                        .orElseGet(() -> Challenges.random(6));
                ProbeV1 probe = new ProbeV1(endpoint, heartbeat, challenge, true);
                probes.put(endpoint.address(), probe);
                ask(probe);
            }
        }
    }

    /** Any host answers for its status, so that alone must not move it to the game that a forger names. */
    private boolean mayClaim(HeartbeatV1 heartbeat, InetSocketAddress address) {
        Host host = proven.get(address);
        return heartbeat.validates()
                || host == null
                || !host.heartbeat.validates()
                || hostOf(heartbeat, address) != null;
    }

    private void ask(ProbeV1 probe) {
        probe.askedAt = clock.instant();
        if (probe.status != null) {
            probe.askForStatus(probe.askedAt);
        } else if (probe.heartbeat.validates()) {
            probe.sendChallenge();
        } else {
            proofs.ask(
                    probe.endpoint,
                    () -> probes.get(probe.address())
                            .filter(latest -> !latest.heartbeat.validates())
                            .ifPresent(this::proved));
        }
    }

    private void validate(ProbeV1 probe, String response) {
        HeartbeatV1 heartbeat = probe.heartbeat;
        if (heartbeat.title().accepts(probe.challenge, response)) {
            // Unreal's uplink socket answers the challenge, and only its other port the rest.
            probesOf(heartbeat).forEach(this::proved);
            return;
        }
        support.wrongKey(heartbeat.title(), "version 1");
        if (hostOf(heartbeat, probe.address()) == null) {
            dropUnproven(heartbeat);
            support.offloadFor(
                    probe.address(),
                    () -> listings.explain(heartbeat.game(), probe.address(), ListingStatus.WRONG_KEY));
        }
    }

    private synchronized void proved(ProbeV1 probe) {
        if (probe.status == null && probe.equals(probes.get(probe.address()).orElse(null))) {
            probe.askForStatus(clock.instant());
        }
    }

    private void onStatus(ProbeV1 probe, BackslashPairs status) {
        InetSocketAddress address = probe.address();
        Host earlier = proven.get(address);
        HeartbeatV1 heartbeat =
                earlier != null && refutes(status, probe.heartbeat, earlier) ? earlier.heartbeat : probe.heartbeat;
        probes.remove(address);
        if (status.get("gamemode").equals(Optional.of("exiting"))) {
            dropUnproven(heartbeat);
            forget(earlier);
            delist(heartbeat.game(), address, false);
            return;
        }
        Host host = new Host(probe.endpoint, heartbeat, status, clock.instant());
        if (earlier == null && isListedAtItsOtherPort(host)) {
            return;
        }
        proven.put(address, host);
        // A server that was listed already may be a neighbour that has the declared port, so the other keeps its
        // chance.
        if (earlier == null) {
            dropUnproven(heartbeat);
        } else if (!earlier.heartbeat.game().equals(heartbeat.game())) {
            delist(earlier.heartbeat.game(), address, false);
        }
        support.offloadExclusively(address, () -> {
            if (isCurrent(host) && !listings.putV1(heartbeat.game(), address, status, heartbeat.declaredPort())) {
                forget(host);
            }
        });
    }

    /** No key vouches for a move between games whose hosts do not validate, so the host's own word decides. */
    private boolean refutes(BackslashPairs status, HeartbeatV1 claim, Host earlier) {
        return !claim.validates()
                && !claim.game().equals(earlier.heartbeat.game())
                && status.get("gamename")
                        .flatMap(catalogue::byGamename)
                        .filter(named -> named.id().equals(earlier.heartbeat.game()))
                        .isPresent();
    }

    private boolean isListedAtItsOtherPort(Host host) {
        return host.heartbeat.candidates().stream()
                .map(endpoint -> hostOf(host.heartbeat, endpoint.address()))
                .anyMatch(other -> other != null && !other.gone && other.identity.equals(host.identity));
    }

    private List<ProbeV1> probesOf(HeartbeatV1 heartbeat) {
        return heartbeat.candidates().stream()
                .flatMap(endpoint -> probes.get(endpoint.address()).stream())
                .filter(probe -> probe.heartbeat.equals(heartbeat))
                .toList();
    }

    private void dropUnproven(HeartbeatV1 heartbeat) {
        probesOf(heartbeat).stream()
                .filter(probe -> hostOf(heartbeat, probe.address()) == null)
                .forEach(probe -> probes.remove(probe.address()));
    }

    private @Nullable Host hostOf(HeartbeatV1 heartbeat, InetSocketAddress address) {
        Host host = proven.get(address);
        return host != null && host.heartbeat.game().equals(heartbeat.game()) ? host : null;
    }

    private synchronized boolean isCurrent(Host host) {
        return !host.gone && host.equals(proven.get(host.endpoint.address()));
    }

    private synchronized boolean isAnswering(String game, InetSocketAddress address) {
        Host host = proven.get(address);
        return host != null && !host.gone && host.heartbeat.game().equals(game);
    }

    private synchronized void forget(@Nullable Host host) {
        if (host != null) {
            proven.remove(host.endpoint.address(), host);
        }
    }

    private void delist(String game, InetSocketAddress address, boolean explainIfUnlisted) {
        support.offloadExclusively(address, () -> {
            if (!isAnswering(game, address) && !listings.removeV1(game, address) && explainIfUnlisted) {
                listings.explain(game, address, ListingStatus.NO_ANSWER);
            }
        });
    }

    /** Anyone can forge a farewell, so it counts only once the host has stopped answering. */
    private void unanswered(ProbeV1 probe) {
        HeartbeatV1 heartbeat = probe.heartbeat;
        InetSocketAddress address = probe.address();
        boolean stranger =
                heartbeat.candidates().stream().allMatch(endpoint -> hostOf(heartbeat, endpoint.address()) == null);
        if (heartbeat.mayBeFarewell()) {
            Host host = hostOf(heartbeat, address);
            if (host != null && !host.gone) {
                host.gone = true;
                host.forgottenAt = clock.instant().plus(AWAITED_AFTER_FAREWELL);
            }
            delist(heartbeat.game(), address, stranger);
        } else if (stranger) {
            support.offloadFor(address, () -> listings.explain(heartbeat.game(), address, ListingStatus.NO_ANSWER));
        }
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    synchronized void sweep() {
        Instant now = clock.instant();
        probes.expire(probe -> proven.containsKey(probe.address())).stream()
                .filter(probe -> probe.followsHeartbeat)
                .forEach(this::unanswered);
        // A lost datagram must not pass for silence. An address that has proved nothing gets no second one.
        probes.all().stream()
                .filter(probe -> probe.status != null || proven.containsKey(probe.address()))
                .filter(probe -> !now.isBefore(probe.askedAt.plus(ASKED_AGAIN_AFTER)))
                .forEach(this::ask);
        proven.values().removeIf(host -> host.forgottenAt.isBefore(now));
        proven.forEach((address, host) -> {
            Instant due = host.polledAt.plus(host.gone ? POLL_PERIOD_AFTER_FAREWELL : POLL_PERIOD);
            // Heartbeats that are forged for another game must not keep a listed host from being asked.
            boolean beingAsked = probes.get(address)
                    .filter(open -> host.gone || open.heartbeat.game().equals(host.heartbeat.game()))
                    .isPresent();
            if (!now.isBefore(due) && !beingAsked) {
                host.polledAt = now;
                ProbeV1 poll = new ProbeV1(host.endpoint, host.heartbeat, "", false);
                probes.put(address, poll);
                poll.askForStatus(now);
            }
        });
    }
}
