package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.contracts.live.Replica;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** This replica's connections and channels, and the way to those of the others. One topic keeps each user's lines in order. */
@Component
class ChatRouter {
    private final Map<String, ChatConnection> chatters = new ConcurrentHashMap<>();
    private final Map<Key, LocalChannel> audiences = new ConcurrentHashMap<>();
    private final LiveTopic<Post> topic;
    private final String replica;

    private record Key(String game, String channel) {
        static Key of(String game, String channel) {
            return new Key(game, ChatNames.fold(channel));
        }
    }

    record Whisper(ChatUser from, String to, IrcLine line, Set<Long> blockedBy) {}

    /** @param notices one event, in each channel that it concerns */
    record Post(
            String game,
            String origin,
            List<ChannelEvent> notices,
            @Nullable Whisper whisper) {}

    ChatRouter(LiveTopics topics, Replica replica) {
        this.replica = replica.id();
        this.topic = topics.topic("gamespy-chat", Post.class);
        topic.listen(post -> {
            if (!post.origin().equals(this.replica)) {
                deliver(post);
            }
        });
    }

    void add(ChatConnection chatConnection) {
        chatters.put(chatConnection.id, chatConnection);
    }

    void remove(ChatConnection chatConnection) {
        chatters.remove(chatConnection.id);
    }

    Optional<ChatConnection> chatter(String id) {
        return Optional.ofNullable(chatters.get(id));
    }

    List<ChatConnection> chatters(Game game) {
        return chatters.values().stream()
                .filter(chatConnection -> chatConnection.game.id().equals(game.id()))
                .toList();
    }

    Optional<LocalChannel> audience(String game, String channel) {
        return Optional.ofNullable(audiences.get(Key.of(game, channel)));
    }

    List<LocalChannel> audiences(Game game) {
        return audiences.entrySet().stream()
                .filter(entry -> entry.getKey().game().equals(game.id()))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Works on a channel's audience under its lock. The audience hears notices from before the work, and is forgotten if it ends up empty. */
    void attend(Game game, ChatConnection.Place place, Consumer<LocalChannel> work) {
        Key key = Key.of(game.id(), place.channel());
        while (true) {
            LocalChannel localChannel = audiences.computeIfAbsent(key, unused -> new LocalChannel(place));
            synchronized (localChannel) {
                if (localChannel.equals(audiences.get(key))) {
                    try {
                        work.accept(localChannel);
                        return;
                    } finally {
                        if (localChannel.listeners().isEmpty()) {
                            audiences.remove(key);
                        }
                    }
                }
            }
        }
    }

    void announce(Game game, List<ChannelEvent> notices) {
        if (!notices.isEmpty()) {
            post(new Post(game.id(), replica, notices, null));
        }
    }

    /** @param line without a source, which depends on what the receiver may know of the sender */
    void whisper(ChatConnection from, ChatUser to, IrcLine line, Set<Long> blockedBy) {
        post(new Post(from.game.id(), replica, List.of(), new Whisper(from.user(), to.id(), line, blockedBy)));
    }

    private void post(Post post) {
        deliver(post);
        Object unused = topic.publish(post);
    }

    private void deliver(Post post) {
        Set<String> told = new HashSet<>();
        post.notices()
                .forEach(channelEvent -> audience(post.game(), channelEvent.channel())
                        .ifPresent(localChannel -> localChannel.apply(channelEvent, told)));
        Whisper whisper = post.whisper();
        if (whisper != null) {
            chatter(whisper.to())
                    .filter(chatConnection -> chatConnection.hears(whisper.blockedBy()))
                    .ifPresent(chatConnection -> chatConnection.send(whisper.line()
                            .from(chatConnection.view(whisper.from()).source())));
        }
    }
}
