package dev.rejoin.lobby.room;

import dev.rejoin.platform.api.PlayerRef;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.Event;
import dev.rejoin.platform.live.Events;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** The rules of rooms for guests. Whoever seats a guest must also see them out. */
@Component
public class Guests {
    private final Seatings seatings;
    private final Events events;
    private final MeterRegistry meters;

    /** Everyone in a room at one moment. */
    public record Company(List<PlayerRef> players, List<Guest> guests) {}

    Guests(Seatings seatings, Events events, MeterRegistry meters) {
        this.seatings = seatings;
        this.events = events;
        this.meters = meters;
    }

    /** @param provedRank 0 for someone who is not known, whose claim can only keep them out */
    public void requireRank(Game game, Game.Room room, IntSupplier provedRank, IntSupplier claimedRank) {
        new RankRange(room.minRank(), null).require(game, Rooms.place(room), provedRank);
        new RankRange(null, room.maxRank()).require(game, Rooms.place(room), claimedRank);
    }

    /** A guest who is there already keeps the seat, under the name given. */
    public void seat(Game game, Game.Room room, Guest guest) {
        seatings.update(game, room.id(), current -> {
            Seating seating = Seating.orEmpty(current);
            if (seating.guests().stream().noneMatch(other -> other.id().equals(guest.id()))) {
                seating.requireVacancy(room);
                seating.requireShare(room, guest);
            }
            return seating.with(guest);
        });
    }

    public void unseat(Game game, String roomId, Predicate<Guest> gone) {
        seatings.update(game, roomId, current -> Seating.orEmpty(current).withoutGuests(gone));
    }

    /** Sees out all whose connections a replica held. */
    public void evict(Game game, String replica) {
        seatings.headcounts(game)
                .keySet()
                .forEach(room -> unseat(game, room, guest -> guest.replica().equals(replica)));
    }

    public Company in(Game game, String roomId) {
        Seating seating = seatings.of(game, roomId);
        return new Company(seating.seats().stream().map(Seat::player).toList(), seating.guests());
    }

    /** Passes a guest's line to the players with a profile, but for the accounts given. */
    public void say(Game game, String roomId, Guest speaker, String line, Set<Long> blockedBy) {
        events.toSessions(
                seatings.of(game, roomId).listeners(blockedBy),
                Event.of("room.chat")
                        .with("room", roomId)
                        .with("from", speaker.ref())
                        .with("text", line));
        meters.counter("rejoin.chat.lines", "game", game.id()).increment();
    }
}
