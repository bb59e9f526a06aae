package dev.rejoin.natneg.adapter.gamespy;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.live.RecordTable;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Remembers who was sent to whom directly, so that the next try after a failure gets a relay. */
@Component
class DirectAttempts {
    /** Older games report nothing, so there a second try this soon is the only sign of a failure. */
    private static final Duration UNREPORTED = Duration.ofMinutes(1);

    private static final Duration FAILED = Duration.ofMinutes(30);

    private final RecordTable<Attempt> attempts;
    private final Clock clock;

    record Attempt(boolean failed, Instant until) {}

    DirectAttempts(Backplane backplane, Clock clock) {
        this.attempts = RecordTable.deploymentWide(backplane, "natneg-attempts", Attempt.class, Attempt::until, clock);
        this.clock = clock;
    }

    @Scheduled(initialDelay = 10, fixedDelay = 10, timeUnit = TimeUnit.SECONDS)
    void sweep() {
        attempts.removeDue(clock.instant());
    }

    /** The private addresses tell apart the players of one household. */
    static String keyOf(Game game, NegotiationSide one, NegotiationSide other) {
        return Stream.of(one.playing(), other.playing())
                .map(init -> IpAddresses.format(init.ip()) + "/" + init.localIp())
                .sorted()
                .collect(Collectors.joining(" ", game.id() + " ", ""));
    }

    boolean seemsToHaveFailed(String key) {
        return attempts.get(key).isPresent();
    }

    void began(String key) {
        attempts.update(
                key,
                held -> held != null ? held : new Attempt(false, clock.instant().plus(UNREPORTED)));
    }

    /** One side's failure outweighs the other's success. */
    void ended(String key, boolean connected) {
        attempts.update(
                key,
                held -> !connected
                        ? new Attempt(true, clock.instant().plus(FAILED))
                        : held != null && held.failed() ? held : null);
    }
}
