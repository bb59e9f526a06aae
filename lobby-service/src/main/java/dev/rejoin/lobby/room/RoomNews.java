package dev.rejoin.lobby.room;

import dev.rejoin.platform.api.PlayerRef;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.LiveTopic;
import dev.rejoin.platform.live.LiveTopics;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Tells every replica what players with a profile do in rooms, for the guests, who have no mailbox. */
@Component
public class RoomNews {
    private final LiveTopic<Item> topic;

    public enum Kind {
        JOINED,
        LEFT,
        SAID
    }

    /**
     * @param text empty unless something was said
     * @param blockedBy the accounts that do not hear it
     */
    public record Item(String game, String room, Kind kind, PlayerRef player, String text, Set<Long> blockedBy) {}

    RoomNews(LiveTopics topics) {
        this.topic = topics.topic("room-news", Item.class);
    }

    /** As {@link LiveTopic#listen}. */
    public void listen(Consumer<Item> listener) {
        topic.listen(listener);
    }

    void publish(Game game, String room, Kind kind, PlayerRef player, String text, Set<Long> blockedBy) {
        if (!game.gamespy().titles().isEmpty()) {
            Object unused = topic.publish(new Item(game.id(), room, kind, player, text, blockedBy));
        }
    }
}
