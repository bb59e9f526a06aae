package dev.rejoin.lobby.room;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.api.PlayerRef;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everyone in a room. It is one record, so that of two who want the last seat one gets it. */
record Seating(List<Seat> seats) {
    static final Seating EMPTY = new Seating(List.of());

    static Seating orEmpty(@Nullable Seating seating) {
        return requireNonNullElse(seating, EMPTY);
    }

    Optional<Seat> seatOf(int profileId) {
        return seats.stream().filter(seat -> seat.player().id() == profileId).findFirst();
    }

    Stream<String> sessions() {
        return seats.stream().flatMap(Seat::sessions);
    }

    Seating with(Seat seat) {
        Stream<Seat> others = seats.stream()
                .filter(other -> other.player().id() != seat.player().id());
        return new Seating(Stream.concat(others, Stream.of(seat)).toList());
    }

    /** Null once nobody is left, as an empty room has no record. */
    @Nullable
    Seating without(Predicate<Seat.Visit> gone) {
        List<Seat> rest = seats.stream()
                .map(seat -> seat.without(gone))
                .filter(seat -> !seat.visits().isEmpty())
                .toList();
        return rest.isEmpty() ? null : new Seating(rest);
    }

    /** The players who have a seat here and none there. */
    List<PlayerRef> missingFrom(Seating other) {
        Set<Integer> there =
                other.seats.stream().map(seat -> seat.player().id()).collect(Collectors.toSet());
        return seats.stream()
                .map(Seat::player)
                .filter(player -> !there.contains(player.id()))
                .toList();
    }
}
