package dev.rejoin.lobby.room;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.chat.ChatLine;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.platform.live.EventSender;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Carries what is said in a room to its members. */
@Component
public class RoomChatService {
    private final RoomMemberStore memberStore;
    private final ChatRules rules;
    private final DeliveredChatKeys deliveredKeys;
    private final OnlinePlayers players;
    private final EventSender events;
    private final RoomActivityTopic activity;
    private final ChatLog log;

    RoomChatService(
            RoomMemberStore memberStore,
            ChatRules rules,
            DeliveredChatKeys deliveredKeys,
            OnlinePlayers players,
            EventSender events,
            RoomActivityTopic activity,
            ChatLog log) {
        this.memberStore = memberStore;
        this.rules = rules;
        this.deliveredKeys = deliveredKeys;
        this.players = players;
        this.events = events;
        this.activity = activity;
        this.log = log;
    }

    /** Reaches every member, the speaker included, but for those who block the speaker. */
    public void say(Caller caller, String roomId, @Nullable String text, @Nullable RequestKey key) {
        Game game = caller.game();
        RoomService.require(game, roomId);
        String line = InputChecks.line("text", text, rules.maxLength());
        if (deliveredKeys.contains(game, key)) {
            return;
        }
        RoomMembers members = memberStore.of(game, roomId);
        if (!members.sessions().contains(caller.session())) {
            throw Refusal.forbidden("Enter the room " + InputChecks.quote(roomId) + " before you talk in it.");
        }
        rules.admitLine(caller);
        OnlinePlayer speaker = players.of(caller);
        PlayerRef from = speaker.card().ref();
        // The mailboxes drop a repeat that overtakes the note of its key, which is made last so that no line is lost.
        events.toRoom(
                game,
                members.audience(roomId, speaker.blockedBy()),
                event(roomId, Guest.Ref.of(from), line).once(key == null ? null : key.value()));
        if (deliveredKeys.add(game, key)) {
            if (!members.guests().isEmpty()) {
                activity.publish(game, roomId, RoomActivityTopic.Kind.SAID, from, line, speaker.blockedBy());
            }
            log.countInRoom(game);
            log.keep(game, roomId, false, ChatLine.Author.of(from, caller.address()), null, line);
        }
    }

    /** For a guest's line that {@link ChatRules} has admitted. Their own protocol carries it to the other guests. */
    public void relay(Game game, String roomId, Guest speaker, String line, Set<Long> blockedBy) {
        events.toRoom(
                game, memberStore.of(game, roomId).audience(roomId, blockedBy), event(roomId, speaker.ref(), line));
        log.countInRoom(game);
    }

    private static Event event(String roomId, Guest.Ref from, String line) {
        return Event.of("room.chat").with("room", roomId).with("from", from).with("text", line);
    }
}
