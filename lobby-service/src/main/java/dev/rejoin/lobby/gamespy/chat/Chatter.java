package dev.rejoin.lobby.gamespy.chat;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.api.Ids;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.net.Conversation;
import dev.rejoin.wire.gamespy.chat.ChatStream;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One connection that has named its game. Only its own dialogue changes it; any thread may send to it. */
final class Chatter {
    final String id = Ids.random().substring(0, 16);
    final String gamename;
    final Instant since;

    /** The channels that it hears, by folded name. */
    final Map<String, Audience> channels = new ConcurrentHashMap<>();

    /** Records that may name it and should not, since a write is under way or has failed. */
    final Set<Place> loosePlaces = ConcurrentHashMap.newKeySet();

    final Set<String> looseNicks = ConcurrentHashMap.newKeySet();

    volatile Game game;
    volatile boolean quiet;
    volatile Map<String, String> keys = Map.of();

    /** The account of the profile that it claims, once that is known. */
    volatile @Nullable Long claimedAccount;

    private final Conversation conversation;
    private final ChatStream stream;
    private volatile @Nullable User user;

    /** A channel, and the id of the room that it is, if any. */
    record Place(String channel, @Nullable String room) {}

    Chatter(Conversation conversation, ChatStream stream, Game game, String gamename, Instant since) {
        this.conversation = conversation;
        this.stream = stream;
        this.game = game;
        this.gamename = gamename;
        this.since = since;
    }

    InetAddress address() {
        return conversation.remote().getAddress();
    }

    boolean registered() {
        return user != null;
    }

    User user() {
        return requireNonNull(user);
    }

    void become(User newUser) {
        user = newUser;
    }

    String nick() {
        return registered() ? user().nick() : "*";
    }

    Optional<Audience> in(String channel) {
        return Optional.ofNullable(channels.get(Names.fold(channel)));
    }

    Audience require(String channel) {
        return in(channel).orElseThrow(() -> Denial.notIn(channel));
    }

    /** A numbered reply, whose first parameter is this user's nick. */
    IrcLine reply(int number, String... words) {
        return IrcLine.reply(
                number, Stream.concat(Stream.of(nick()), Stream.of(words)).toArray(String[]::new));
    }

    void send(IrcLine line) {
        send(List.of(line));
    }

    /** The lock keeps the bytes in the order of the cipher's stream. */
    synchronized void send(List<IrcLine> lines) {
        conversation.send(stream.write(lines));
    }

    void dismiss(String cause) {
        send(IrcLine.of("ERROR").saying(cause));
        conversation.close();
    }

    /** Runs upkeep in turn with the commands. What the backplane refuses is found again by the next round. */
    void later(Runnable task) {
        conversation.later(() -> {
            try {
                task.run();
            } catch (Refusal refusal) {
                if (refusal.code() != Code.UNAVAILABLE) {
                    throw refusal;
                }
            }
        });
    }
}
