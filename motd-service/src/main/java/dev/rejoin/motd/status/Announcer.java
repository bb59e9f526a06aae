package dev.rejoin.motd.status;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.db.Audit;
import dev.rejoin.platform.db.DurableEvents;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.live.ChatNotice;
import dev.rejoin.platform.live.Event;
import dev.rejoin.platform.live.LiveTopic;
import dev.rejoin.platform.live.LiveTopics;
import dev.rejoin.platform.live.OnlinePlayers;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Sends an admin's notice to everyone who is online. */
@Service
class Announcer {
    private final GameDatabase database;
    private final OnlinePlayers players;
    private final DurableEvents events;
    private final Audit audit;
    private final Limits limits;
    private final LiveTopic<ChatNotice> chat;

    record Sent(String text, int players) {}

    Announcer(
            GameDatabase database,
            OnlinePlayers players,
            DurableEvents events,
            Audit audit,
            Limits limits,
            LiveTopics topics) {
        this.database = database;
        this.players = players;
        this.events = events;
        this.audit = audit;
        this.limits = limits;
        this.chat = ChatNotice.topic(topics);
    }

    Sent announce(Game game, @Nullable String text) {
        String checked = Input.text("text", text, limits.of(Limit.MESSAGE_LENGTH));
        List<Integer> online = players.table().list(game).stream()
                .map(entry -> entry.value().card().id())
                .toList();
        Sent sent = new Sent(checked, online.size());
        database.change(game, () -> {
            events.toPlayers(game, online, Event.of("notice").with("text", checked));
            audit.record(game, "notice", null, sent);
        });
        Object unused = chat.publish(new ChatNotice(game.id(), checked));
        return sent;
    }
}
