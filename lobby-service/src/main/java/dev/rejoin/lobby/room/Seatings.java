package dev.rejoin.lobby.room;

import dev.rejoin.lobby.state.Announcer;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.Event;
import dev.rejoin.platform.live.Events;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** The rooms' records. Every change tells the other members who came and who went. */
@Component
class Seatings {
    private final LiveTable<Seating> table;
    private final Events events;
    private final RoomNews news;
    private final Announcer<Seating> announcer = new Announcer<>((game, change) -> tellMembers(change));

    /** A session in a room. */
    record Stay(String room, int profileId, Seat.Visit visit) {
        static final Comparator<Stay> LATEST_FIRST = Comparator.<Stay>comparingLong(
                        stay -> stay.visit().move())
                .thenComparing(Stay::room)
                .reversed();
    }

    Seatings(LiveTables tables, Events events, RoomNews news) {
        this.news = news;
        this.table = tables.lasting("rooms", Seating.class);
        this.events = events;
        table.watch(LiveTable.Listener.onChange(announcer::announce));
    }

    Seating of(Game game, String room) {
        return table.get(game, room).orElse(Seating.EMPTY);
    }

    /** By room, for those that are not empty. */
    Map<String, Integer> headcounts(Game game) {
        return table.list(game).stream()
                .collect(Collectors.toMap(
                        LiveTable.Entry::key, entry -> entry.value().headcount()));
    }

    List<Stay> stays(Game game) {
        return stays(game, session -> true);
    }

    private List<Stay> stays(Game game, Predicate<String> ofSession) {
        List<Stay> stays = new ArrayList<>();
        for (LiveTable.Entry<Seating> room : table.list(game)) {
            for (Seat seat : room.value().seats()) {
                for (Seat.Visit visit : seat.visits()) {
                    if (ofSession.test(visit.session())) {
                        stays.add(new Stay(room.key(), seat.player().id(), visit));
                    }
                }
            }
        }
        return stays;
    }

    /** Latest first. There is more than one only while the session changes rooms. */
    List<Stay> staysOf(Game game, String session) {
        return stays(game, session::equals).stream().sorted(Stay.LATEST_FIRST).toList();
    }

    /** Leaves alone a later visit of the same session. */
    void end(Game game, Stay stay) {
        update(game, stay.room(), current -> Seating.orEmpty(current).without(stay.visit()::equals));
    }

    void update(Game game, String room, LiveTable.Edit<Seating> edit) {
        LiveTable.Change<Seating> change = table.update(game, room, edit);
        Seating before = Seating.orEmpty(change.before());
        Seating after = Seating.orEmpty(change.after());
        after.missingFrom(before)
                .forEach(player -> news.publish(game, room, RoomNews.Kind.JOINED, player, "", Set.of()));
        before.missingFrom(after).forEach(player -> news.publish(game, room, RoomNews.Kind.LEFT, player, "", Set.of()));
        announcer.announce(game, change);
    }

    private void tellMembers(LiveTable.Change<Seating> change) {
        Seating before = Seating.orEmpty(change.before());
        Seating after = Seating.orEmpty(change.after());
        Map<String, Guest.Ref> were = before.shown();
        Map<String, Guest.Ref> are = after.shown();
        were.forEach((key, player) -> {
            if (!are.containsKey(key)) {
                tell(after, "room.left", change, player, key);
            }
        });
        are.forEach((key, player) -> {
            if (!were.containsKey(key)) {
                tell(before, "room.joined", change, player, key);
            }
        });
    }

    private void tell(Seating audience, String type, LiveTable.Change<Seating> change, Object player, Object key) {
        events.toSessions(
                audience.sessions(),
                Event.of(type)
                        .with("room", change.key())
                        .with("profile", player)
                        .once("seat/" + change.version() + "/" + key));
    }
}
