package dev.rejoin.lobby.room;

import dev.rejoin.contracts.api.PlayerRef;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A profile's place in a room, which all its sessions there share. */
record RoomMember(PlayerRef player, long accountId, List<Visit> visits) {

    /** @param move counts the session's changes of room: should it be found in two, the higher one stands */
    record Visit(String session, long move) {}

    RoomMember without(Predicate<Visit> gone) {
        return new RoomMember(
                player, accountId, visits.stream().filter(gone.negate()).toList());
    }

    RoomMember with(Visit visit) {
        Stream<Visit> others = visits.stream().filter(other -> !other.session().equals(visit.session()));
        return new RoomMember(
                player, accountId, Stream.concat(others, Stream.of(visit)).toList());
    }
}
