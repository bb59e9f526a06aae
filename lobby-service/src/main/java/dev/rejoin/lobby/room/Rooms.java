package dev.rejoin.lobby.room;

import dev.rejoin.lobby.state.SessionBound;
import dev.rejoin.lobby.state.SessionEnds;
import dev.rejoin.platform.api.Card;
import dev.rejoin.platform.api.Ids;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.api.PlayerRef;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.hop.Ratings;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.Attendance;
import dev.rejoin.platform.live.Caller;
import dev.rejoin.platform.live.Event;
import dev.rejoin.platform.live.Events;
import dev.rejoin.platform.live.OnlinePlayer;
import dev.rejoin.platform.live.OnlinePlayers;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The rules of entering and leaving rooms. */
@Component
public class Rooms implements SessionBound {
    private final Seatings seatings;
    private final OnlinePlayers players;
    private final Ratings ratings;
    private final RateLimiter limiter;
    private final SessionEnds sessionEnds;
    private final Events events;

    Rooms(
            Seatings seatings,
            OnlinePlayers players,
            Ratings ratings,
            RateLimiter limiter,
            SessionEnds sessionEnds,
            Events events) {
        this.seatings = seatings;
        this.players = players;
        this.ratings = ratings;
        this.limiter = limiter;
        this.sessionEnds = sessionEnds;
        this.events = events;
        sessionEnds.watch(this);
    }

    /** The new seat is taken before the old is given up, so a refusal leaves the player where they were. */
    public void enter(Caller caller, String roomId) {
        Game game = caller.game();
        Game.Room room = require(game, roomId);
        caller.takePerAccount(limiter, Rate.ROOM_CHANGES_PER_ACCOUNT);
        List<Seatings.Stay> stays = seatings.staysOf(game, caller.session());
        if (!roomId.equals(latestRoom(stays))) {
            takeSeat(caller, room, stays.isEmpty() ? 1 : stays.get(0).visit().move() + 1);
        }
        sessionEnds.confirm(caller, this);
        settle(game, caller.profileId(), caller.session());
    }

    public void leave(Caller caller, String roomId) {
        require(caller.game(), roomId);
        seatings.update(
                caller.game(),
                roomId,
                current -> Seating.orEmpty(current)
                        .without(visit -> visit.session().equals(caller.session())));
        settle(caller.game(), caller.profileId(), caller.session());
    }

    /** Profiles in the order of their ids, and then guests. */
    public Page<Occupant> members(Game game, String roomId, Paging paging) {
        require(game, roomId);
        Seating seating = seatings.of(game, roomId);
        Map<Long, Card> cards = new HashMap<>();
        Map<Long, Guest> guests = new HashMap<>();
        Set<Integer> ids = new HashSet<>();
        seating.seats().forEach(seat -> ids.add(seat.player().id()));
        for (Guest guest : seating.guests()) {
            Guest.Known known = guest.known();
            if (known == null) {
                guests.put(placeInList(guest), guest);
            } else {
                cards.put((long) known.player().id(), known.card());
                ids.add(known.player().id());
            }
        }
        players.getAll(game, ids).stream()
                .map(OnlinePlayer::card)
                .forEach(card -> cards.merge(
                        (long) card.id(),
                        card,
                        (inChat, online) -> game.gamespy().isFixedNick(online.name())
                                ? new Card(
                                        card.id(), inChat.name(), card.data(), card.protectedData(), card.createdAt())
                                : online));
        Page<Long> places = paging.slice(
                Stream.concat(cards.keySet().stream(), guests.keySet().stream()).toList(), Long.class, place -> place);
        List<Card> shown =
                places.items().stream().map(cards::get).filter(Objects::nonNull).toList();
        return new Page<>(
                Stream.concat(
                                ratings.view(game, shown).stream().map(Occupant::of),
                                places.items().stream()
                                        .map(guests::get)
                                        .filter(Objects::nonNull)
                                        .map(Occupant::of))
                        .toList(),
                places.next());
    }

    /** How many players each room has. Empty rooms are left out. */
    public Map<String, Integer> headcounts(Game game) {
        return seatings.headcounts(game);
    }

    /** Sends an event to every session in a room. */
    public void tell(Game game, String roomId, Event event) {
        events.toSessions(seatings.of(game, roomId).sessions(), event);
    }

    @Override
    public Stream<String> holders(Game game) {
        return seatings.stays(game).stream().map(stay -> stay.visit().session());
    }

    @Override
    public void release(Game game, String session) {
        seatings.staysOf(game, session).forEach(stay -> seatings.end(game, stay));
    }

    @Override
    public void repair(Game game) {
        Set<String> seen = new HashSet<>();
        for (Seatings.Stay stay : seatings.stays(game)) {
            String session = stay.visit().session();
            boolean roomIsGone = game.room(stay.room()).isEmpty();
            if (roomIsGone) {
                seatings.end(game, stay);
            }
            if (roomIsGone || !seen.add(session) || !stay.room().equals(shownRoom(game, stay.profileId(), session))) {
                settle(game, stay.profileId(), session);
            }
        }
    }

    static Game.Room require(Game game, String roomId) {
        return game.room(roomId)
                .orElseThrow(() -> Refusal.notFound("%s has no room %s.".formatted(game.id(), Input.quote(roomId))));
    }

    /** Begins a refusal's sentence. */
    static String place(Game.Room room) {
        return "The room " + Input.quote(room.id());
    }

    /** Above every profile id, and the same for as long as the guest stays. */
    private static long placeInList(Guest guest) {
        return Long.parseLong("1" + Ids.hashOf(guest.id()).substring(0, 15), 16);
    }

    private void takeSeat(Caller caller, Game.Room room, long move) {
        Game game = caller.game();
        PlayerRef player = players.of(caller).card().ref();
        new RankRange(room.minRank(), room.maxRank())
                .require(
                        game,
                        place(room),
                        () -> ratings.latest(game, player.id()).rank());
        seatings.update(game, room.id(), current -> {
            Seating seating = Seating.orEmpty(current);
            Optional<Seat> own = seating.seatOf(player.id());
            if (own.isEmpty()) {
                seating.requireVacancy(room);
            }
            Seat seat = own.orElseGet(() -> new Seat(player, caller.accountId(), List.of()));
            return seating.with(seat.with(new Seat.Visit(caller.session(), move)));
        });
    }

    /**
     * Keeps only a session's latest stay, and shows that room to friends. Every request writes before it reads here,
     * so of two at once at least one sees both stays, and they agree on which is the latest.
     */
    private void settle(Game game, int profileId, String session) {
        List<Seatings.Stay> stays = seatings.staysOf(game, session);
        while (true) {
            stays.stream().skip(1).forEach(stay -> seatings.end(game, stay));
            String room = latestRoom(stays);
            players.updateSession(game, profileId, session, attendance -> attendance.withRoom(room));
            stays = seatings.staysOf(game, session);
            if (Objects.equals(room, latestRoom(stays))) {
                return;
            }
        }
    }

    private @Nullable String shownRoom(Game game, int profileId, String session) {
        return players.get(game, profileId)
                .flatMap(player -> player.session(session))
                .map(Attendance::room)
                .orElse(null);
    }

    private static @Nullable String latestRoom(List<Seatings.Stay> stays) {
        return stays.isEmpty() ? null : stays.get(0).room();
    }
}
