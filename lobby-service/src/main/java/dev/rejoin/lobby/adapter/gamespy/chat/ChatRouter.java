package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.GameMessage;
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
    private final Map<String, ChatConnection> connections = new ConcurrentHashMap<>();
    private final Map<Key, LocalChannel> localChannels = new ConcurrentHashMap<>();
    private final LiveTopic<Post> topic;
    private final String replica;

    private record Key(String game, String channel) {
        static Key of(String game, String channel) {
            return new Key(game, ChatNames.fold(channel));
        }
    }

    record Whisper(ChatUser from, String to, IrcLine line, Set<Long> blockedBy) {}

    /** @param events one event, in each channel that it concerns */
    record Post(
            String game,
            String origin,
            List<ChannelEvent> events,
            @Nullable Whisper whisper) implements GameMessage {}

    ChatRouter(LiveTopics topics, Replica replica) {
        this.replica = replica.id();
        this.topic = topics.topic("gamespy-chat", Post.class);
        topic.listen(post -> {
            if (!post.origin().equals(this.replica)) {
                deliver(post);
            }
        });
    }

    void add(ChatConnection connection) {
        connections.put(connection.id, connection);
    }

    void remove(ChatConnection connection) {
        connections.remove(connection.id);
    }

    Optional<ChatConnection> connection(String id) {
        return Optional.ofNullable(connections.get(id));
    }

    List<ChatConnection> connections() {
        return List.copyOf(connections.values());
    }

    List<ChatConnection> connections(String game) {
        return connections.values().stream()
                .filter(connection -> connection.game.id().equals(game))
                .toList();
    }

    /** The connections that have a nick. */
    List<ChatConnection> users(Game game) {
        return connections(game.id()).stream()
                .filter(ChatConnection::registered)
                .toList();
    }

    Optional<LocalChannel> localChannel(String game, String channel) {
        return Optional.ofNullable(localChannels.get(Key.of(game, channel)));
    }

    List<LocalChannel> localChannels(Game game) {
        return localChannels.entrySet().stream()
                .filter(entry -> entry.getKey().game().equals(game.id()))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Works on a local channel under its lock. It hears events from before the work, and is forgotten if it ends up empty. */
    void withLocalChannel(Game game, ChatConnection.Place place, Consumer<LocalChannel> work) {
        Key key = Key.of(game.id(), place.channel());
        while (true) {
            LocalChannel localChannel = localChannels.computeIfAbsent(key, unused -> new LocalChannel(place));
            synchronized (localChannel) {
                if (localChannel.equals(localChannels.get(key))) {
                    try {
                        work.accept(localChannel);
                        return;
                    } finally {
                        if (localChannel.listeners().isEmpty()) {
                            localChannels.remove(key);
                        }
                    }
                }
            }
        }
    }

    void announce(Game game, ChannelEvent event) {
        announce(game, List.of(event));
    }

    void announce(Game game, List<ChannelEvent> events) {
        if (!events.isEmpty()) {
            post(new Post(game.id(), replica, events, null));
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
        post.events()
                .forEach(event -> localChannel(post.game(), event.channel())
                        .ifPresent(localChannel -> localChannel.apply(event, told)));
        Whisper whisper = post.whisper();
        if (whisper != null) {
            connection(whisper.to())
                    .filter(connection -> connection.hears(whisper.blockedBy()))
                    .ifPresent(connection -> connection.send(
                            whisper.line().from(connection.view(whisper.from()).source())));
        }
    }
}
