package dev.rejoin.natneg.adapter.gamespy;

import dev.rejoin.contracts.error.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one cookie.
 *
 * @param game null while no init has named one
 */
record Negotiation(
        @Nullable String game,
        Instant startedAt,
        List<ReceivedInit> inits,
        @Nullable Outcome outcome) {
    /** Long enough for the wait for a partner, the pings and the reports. */
    private static final Duration LIFETIME = Duration.ofMinutes(1);

    /**
     * @param partners the address that each side is told
     * @param attempt the key under which a direct attempt is remembered
     */
    record Outcome(
            List<String> partners,
            boolean relayed,
            @Nullable String attempt) {}

    Instant expiresAt() {
        return startedAt.plus(LIFETIME);
    }

    NegotiationSide side(int index) {
        return new NegotiationSide(
                inits.stream().filter(init -> init.index() == index).toList());
    }

    boolean needsOutcome() {
        return outcome == null && side(0).isComplete() && side(1).isComplete();
    }

    Negotiation with(Outcome decided) {
        return new Negotiation(game, startedAt, inits, decided);
    }

    /** With the inits that an earlier state had and this one lacks, as it was begun after a loss of live state. */
    Negotiation withLostOf(Negotiation earlier) {
        Stream<ReceivedInit> lost =
                earlier.inits.stream().filter(init -> inits.stream().noneMatch(init::hasPlaceOf));
        return outcome != null || (game != null && earlier.game != null && !game.equals(earlier.game))
                ? this
                : new Negotiation(
                        game == null ? earlier.game : game,
                        startedAt,
                        Stream.concat(inits.stream(), lost).toList(),
                        null);
    }

    /** Throws a {@link Refusal} if the init's place is someone else's. */
    Negotiation with(ReceivedInit init, @Nullable String named, Instant now) {
        Optional<ReceivedInit> held = inits.stream().filter(init::hasPlaceOf).findFirst();
        if ((game != null && named != null && !game.equals(named))
                || held.filter(other -> !other.ip().equals(init.ip())).isPresent()) {
            throw Refusal.forbidden("The cookie is in use.");
        }
        if (held.map(other -> other.source().equals(init.source())).orElse(outcome != null)) {
            return this;
        }
        // A new socket after the outcome is a second try with the same cookie. Its init from the game's socket may have
        // passed for a repeat.
        boolean anew = outcome != null;
        List<ReceivedInit> kept = Stream.concat(
                        inits.stream().filter(other -> !other.hasPlaceOf(init) && (!anew || other.portType() == 0)),
                        Stream.of(init))
                .toList();
        return new Negotiation(game == null ? named : game, anew ? now : startedAt, kept, null);
    }
}
