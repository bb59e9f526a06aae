package dev.rejoin.lobby.room;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.game.Game;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** The rules of rooms for guests. Whoever seats a guest must also see them out. */
@Component
public class GuestService {
    private final RoomMemberStore memberStore;

    /** Everyone in a room at one moment. */
    public record Occupants(List<PlayerRef> players, List<Guest> guests) {}

    GuestService(RoomMemberStore memberStore) {
        this.memberStore = memberStore;
    }

    /** @param proved if not, the rank is only a claim, which can keep them out but never let them in */
    public void requireRank(Game game, Game.Room room, boolean proved, IntSupplier rank) {
        new RankRange(room.minRank(), null).require(game, RoomService.subject(room), proved ? rank : () -> 0);
        new RankRange(null, room.maxRank()).require(game, RoomService.subject(room), rank);
    }

    /** A guest who is there already keeps the seat, with the name and the keys given. */
    public void seat(Game game, Game.Room room, Guest guest) {
        memberStore.update(game, room.id(), members -> {
            if (members.guest(guest.id()).isEmpty()) {
                members.requireVacancy(room);
                members.requireShare(room, guest);
            }
            return members.with(guest);
        });
    }

    /** It does not seat a guest who has gone. */
    public void setKeys(Game game, String roomId, String guestId, Map<String, String> keys) {
        memberStore.update(game, roomId, members -> members.withKeys(guestId, keys));
    }

    public void unseat(Game game, String roomId, Predicate<Guest> gone) {
        memberStore.update(game, roomId, members -> members.withoutGuests(gone));
    }

    /** Sees out all whose connections a replica held. */
    public void evict(Game game, String replica) {
        memberStore
                .all(game)
                .keySet()
                .forEach(room -> unseat(game, room, guest -> guest.replica().equals(replica)));
    }

    public Occupants occupants(Game game, String roomId) {
        RoomMembers members = memberStore.of(game, roomId);
        return new Occupants(members.seats().stream().map(RoomMember::player).toList(), members.guests());
    }

    /** By room, in one round trip. Rooms without guests are left out. */
    public Map<Game.Room, List<Guest>> all(Game game) {
        Map<String, RoomMembers> members = memberStore.all(game);
        Map<Game.Room, List<Guest>> guests = new LinkedHashMap<>();
        game.rooms()
                .forEach(room -> guests.put(
                        room, RoomMembers.orEmpty(members.get(room.id())).guests()));
        guests.values().removeIf(List::isEmpty);
        return guests;
    }
}
