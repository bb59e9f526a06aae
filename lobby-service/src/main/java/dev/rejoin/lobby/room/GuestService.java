package dev.rejoin.lobby.room;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.platform.live.EventSender;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** The rules of rooms for guests. Whoever seats a guest must also see them out. */
@Component
public class GuestService {
    private final RoomMemberStore memberStore;
    private final EventSender events;
    private final MeterRegistry meters;

    /** Everyone in a room at one moment. */
    public record Company(List<PlayerRef> players, List<Guest> guests) {}

    GuestService(RoomMemberStore memberStore, EventSender events, MeterRegistry meters) {
        this.memberStore = memberStore;
        this.events = events;
        this.meters = meters;
    }

    /** @param provedRank 0 for someone who is not known, whose claim can only keep them out */
    public void requireRank(Game game, Game.Room room, IntSupplier provedRank, IntSupplier claimedRank) {
        new RankRange(room.minRank(), null).require(game, RoomService.place(room), provedRank);
        new RankRange(null, room.maxRank()).require(game, RoomService.place(room), claimedRank);
    }

    /** A guest who is there already keeps the seat, under the name given. */
    public void seat(Game game, Game.Room room, Guest guest) {
        memberStore.update(game, room.id(), current -> {
            RoomMembers roomMembers = RoomMembers.orEmpty(current);
            if (roomMembers.guests().stream().noneMatch(other -> other.id().equals(guest.id()))) {
                roomMembers.requireVacancy(room);
                roomMembers.requireShare(room, guest);
            }
            return roomMembers.with(guest);
        });
    }

    public void unseat(Game game, String roomId, Predicate<Guest> gone) {
        memberStore.update(game, roomId, current -> RoomMembers.orEmpty(current).withoutGuests(gone));
    }

    /** Sees out all whose connections a replica held. */
    public void evict(Game game, String replica) {
        memberStore
                .headcounts(game)
                .keySet()
                .forEach(room -> unseat(game, room, guest -> guest.replica().equals(replica)));
    }

    public Company in(Game game, String roomId) {
        RoomMembers roomMembers = memberStore.of(game, roomId);
        return new Company(roomMembers.seats().stream().map(RoomMember::player).toList(), roomMembers.guests());
    }

    /** Passes a guest's line to the players with a profile, but for the accounts given. */
    public void say(Game game, String roomId, Guest speaker, String line, Set<Long> blockedBy) {
        events.toSessions(
                memberStore.of(game, roomId).listeners(blockedBy),
                Event.of("room.chat")
                        .with("room", roomId)
                        .with("from", speaker.ref())
                        .with("text", line));
        meters.counter("rejoin.chat.lines", "game", game.id()).increment();
    }
}
