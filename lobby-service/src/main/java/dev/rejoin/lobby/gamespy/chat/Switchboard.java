package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.LiveTopic;
import dev.rejoin.platform.live.LiveTopics;
import dev.rejoin.platform.live.Replica;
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
class Switchboard {
    private final Map<String, Chatter> chatters = new ConcurrentHashMap<>();
    private final Map<Key, Audience> audiences = new ConcurrentHashMap<>();
    private final LiveTopic<Post> topic;
    private final String replica;

    private record Key(String game, String channel) {
        static Key of(String game, String channel) {
            return new Key(game, Names.fold(channel));
        }
    }

    record Whisper(User from, String to, IrcLine line, Set<Long> blockedBy) {}

    /** @param notices one event, in each channel that it concerns */
    record Post(
            String game,
            String origin,
            List<Notice> notices,
            @Nullable Whisper whisper) {}

    Switchboard(LiveTopics topics, Replica replica) {
        this.replica = replica.id();
        this.topic = topics.topic("gamespy-chat", Post.class);
        topic.listen(post -> {
            if (!post.origin().equals(this.replica)) {
                deliver(post);
            }
        });
    }

    void add(Chatter chatter) {
        chatters.put(chatter.id, chatter);
    }

    void remove(Chatter chatter) {
        chatters.remove(chatter.id);
    }

    Optional<Chatter> chatter(String id) {
        return Optional.ofNullable(chatters.get(id));
    }

    List<Chatter> chatters(Game game) {
        return chatters.values().stream()
                .filter(chatter -> chatter.game.id().equals(game.id()))
                .toList();
    }

    Optional<Audience> audience(String game, String channel) {
        return Optional.ofNullable(audiences.get(Key.of(game, channel)));
    }

    List<Audience> audiences(Game game) {
        return audiences.entrySet().stream()
                .filter(entry -> entry.getKey().game().equals(game.id()))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Works on a channel's audience under its lock. The audience hears notices from before the work, and is forgotten if it ends up empty. */
    void attend(Game game, Chatter.Place place, Consumer<Audience> work) {
        Key key = Key.of(game.id(), place.channel());
        while (true) {
            Audience audience = audiences.computeIfAbsent(key, unused -> new Audience(place));
            synchronized (audience) {
                if (audience.equals(audiences.get(key))) {
                    try {
                        work.accept(audience);
                        return;
                    } finally {
                        if (audience.listeners().isEmpty()) {
                            audiences.remove(key);
                        }
                    }
                }
            }
        }
    }

    void announce(Game game, List<Notice> notices) {
        if (!notices.isEmpty()) {
            post(new Post(game.id(), replica, notices, null));
        }
    }

    /** @param line without a source, which depends on what the receiver may know of the sender */
    void whisper(Chatter from, User to, IrcLine line, Set<Long> blockedBy) {
        post(new Post(from.game.id(), replica, List.of(), new Whisper(from.user(), to.id(), line, blockedBy)));
    }

    private void post(Post post) {
        deliver(post);
        Object unused = topic.publish(post);
    }

    private void deliver(Post post) {
        Set<String> told = new HashSet<>();
        post.notices()
                .forEach(notice ->
                        audience(post.game(), notice.channel()).ifPresent(audience -> audience.apply(notice, told)));
        Whisper whisper = post.whisper();
        if (whisper != null) {
            chatter(whisper.to())
                    .filter(chatter -> chatter.hears(whisper.blockedBy()))
                    .ifPresent(chatter -> chatter.send(
                            whisper.line().from(chatter.view(whisper.from()).source())));
        }
    }
}
