package dev.rejoin.lobby.room;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.lobby.state.ChangeAnnouncer;
import dev.rejoin.platform.live.EventSender;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** The rooms' records. Every change tells the other members who came and who went. */
@Component
class RoomMemberStore {
    private final LiveTable<RoomMembers> table;
    private final EventSender events;
    private final RoomActivityTopic activity;
    private final ChangeAnnouncer<RoomMembers> announcer = new ChangeAnnouncer<>(this::tellMembers);

    /** A session in a room. */
    record Stay(String room, int profileId, RoomMember.Visit visit) {
        static final Comparator<Stay> LATEST_FIRST = Comparator.<Stay>comparingLong(
                        stay -> stay.visit().move())
                .thenComparing(Stay::room)
                .reversed();
    }

    RoomMemberStore(LiveTables tables, EventSender events, RoomActivityTopic activity) {
        this.activity = activity;
        this.table = tables.lasting("rooms", RoomMembers.class);
        this.events = events;
        table.watch(LiveTable.Listener.onChange(announcer::announce));
    }

    RoomMembers of(Game game, String room) {
        return table.get(game, room).orElse(RoomMembers.EMPTY);
    }

    /** By room, for those that are not empty. */
    Map<String, RoomMembers> all(Game game) {
        return table.list(game).stream().collect(Collectors.toMap(LiveTable.Entry::key, LiveTable.Entry::value));
    }

    List<Stay> stays(Game game) {
        return stays(game, session -> true);
    }

    private List<Stay> stays(Game game, Predicate<String> ofSession) {
        List<Stay> stays = new ArrayList<>();
        for (LiveTable.Entry<RoomMembers> room : table.list(game)) {
            for (RoomMember member : room.value().seats()) {
                for (RoomMember.Visit visit : member.visits()) {
                    if (ofSession.test(visit.session())) {
                        stays.add(new Stay(room.key(), member.player().id(), visit));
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
        update(game, stay.room(), members -> members.without(stay.visit()::equals));
    }

    /** The edit may run more than once, and may throw to refuse. An empty room has no record. */
    void update(Game game, String room, UnaryOperator<RoomMembers> edit) {
        LiveTable.Change<RoomMembers> change = table.update(game, room, current -> {
            RoomMembers next = edit.apply(RoomMembers.orEmpty(current));
            return next.headcount() == 0 ? null : next;
        });
        RoomMembers before = RoomMembers.orEmpty(change.before());
        RoomMembers after = RoomMembers.orEmpty(change.after());
        after.missingFrom(before)
                .forEach(player -> activity.publish(game, room, RoomActivityTopic.Kind.JOINED, player, "", Set.of()));
        before.missingFrom(after)
                .forEach(player -> activity.publish(game, room, RoomActivityTopic.Kind.LEFT, player, "", Set.of()));
        announcer.announce(game, change);
    }

    private void tellMembers(Game game, LiveTable.Change<RoomMembers> change) {
        RoomMembers before = RoomMembers.orEmpty(change.before());
        RoomMembers after = RoomMembers.orEmpty(change.after());
        Map<String, Guest.Ref> left = before.shown();
        Map<String, Guest.Ref> joined = after.shown();
        // Those who stay are in both.
        left.keySet().removeIf(key -> joined.remove(key) != null);
        tell(game, change, "room.left", left, after);
        tell(game, change, "room.joined", joined, before);
    }

    private void tell(
            Game game, LiveTable.Change<?> change, String type, Map<String, Guest.Ref> moved, RoomMembers listeners) {
        moved.forEach((key, player) -> events.toRoom(
                game,
                listeners.audience(change.key(), Set.of()),
                Event.of(type)
                        .with("room", change.key())
                        .with("profile", player)
                        .once("seat/" + change.version() + "/" + key)));
    }
}
