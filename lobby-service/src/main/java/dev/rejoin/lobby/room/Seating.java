package dev.rejoin.lobby.room;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.api.PlayerRef;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everyone in a room. It is one record, so that of two who want the last seat one gets it. */
record Seating(List<Seat> seats, List<Guest> guests) {
    static final Seating EMPTY = new Seating(List.of(), List.of());

    static Seating orEmpty(@Nullable Seating seating) {
        return requireNonNullElse(seating, EMPTY);
    }

    Optional<Seat> seatOf(int profileId) {
        return seats.stream().filter(seat -> seat.player().id() == profileId).findFirst();
    }

    List<String> sessions() {
        return listeners(Set.of());
    }

    /** The sessions that hear someone whom these accounts block. */
    List<String> listeners(Set<Long> blockedBy) {
        List<String> sessions = new ArrayList<>(seats.size());
        for (Seat seat : seats) {
            if (blockedBy.isEmpty() || !blockedBy.contains(seat.accountId())) {
                seat.visits().forEach(visit -> sessions.add(visit.session()));
            }
        }
        return sessions;
    }

    int headcount() {
        return seats.size() + guests.size();
    }

    void requireVacancy(Game.Room room) {
        if (headcount() >= room.maxPlayers()) {
            throw Refusal.full("%s is full: it holds %d.".formatted(Rooms.place(room), room.maxPlayers()));
        }
    }

    /** Connections cost nothing, so those of one address get half of a room, and one seat more for each account that they prove. */
    void requireShare(Game.Room room, Guest newcomer) {
        List<Guest> neighbours = Stream.concat(
                        guests.stream().filter(guest -> newcomer.host().equals(guest.host())), Stream.of(newcomer))
                .toList();
        long accounts = neighbours.stream()
                .flatMap(guest -> Stream.ofNullable(guest.known()))
                .map(Guest.Known::accountId)
                .distinct()
                .count();
        int share = Math.max(1, room.maxPlayers() / 2);
        if (neighbours.size() - accounts > share) {
            throw Refusal.full(
                    "%s holds %d guests from one address. Log in to enter.".formatted(Rooms.place(room), share));
        }
    }

    Seating with(Guest guest) {
        Stream<Guest> others = guests.stream().filter(other -> !other.id().equals(guest.id()));
        return guests.contains(guest)
                ? this
                : new Seating(seats, Stream.concat(others, Stream.of(guest)).toList());
    }

    Seating with(Seat seat) {
        Stream<Seat> others = seats.stream()
                .filter(other -> other.player().id() != seat.player().id());
        return new Seating(Stream.concat(others, Stream.of(seat)).toList(), guests);
    }

    /** Null once nobody is left, as an empty room has no record. */
    @Nullable
    Seating without(Predicate<Seat.Visit> gone) {
        List<Seat> rest = seats.stream()
                .map(seat -> seat.without(gone))
                .filter(seat -> !seat.visits().isEmpty())
                .toList();
        return rest.isEmpty() && guests.isEmpty() ? null : new Seating(rest, guests);
    }

    @Nullable
    Seating withoutGuests(Predicate<Guest> gone) {
        List<Guest> rest = guests.stream().filter(gone.negate()).toList();
        return rest.isEmpty() && seats.isEmpty() ? null : new Seating(seats, rest);
    }

    /** Whom the API shows, by a key that lasts while they stay. A profile is there once, however many ways it came by. */
    Map<String, Guest.Ref> shown() {
        Map<String, Guest.Ref> shown = new LinkedHashMap<>();
        seats.forEach(seat -> shown.put(
                Integer.toString(seat.player().id()),
                new Guest.Ref(seat.player().id(), seat.player().name())));
        for (Guest guest : guests) {
            Guest.Ref ref = guest.ref();
            shown.putIfAbsent(
                    ref.id() == null
                            ? guest.id() + "/" + guest.name()
                            : ref.id().toString(),
                    ref);
        }
        return shown;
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
