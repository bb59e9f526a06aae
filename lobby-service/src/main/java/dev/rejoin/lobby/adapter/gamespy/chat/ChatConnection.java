package dev.rejoin.lobby.adapter.gamespy.chat;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.ChatQuirks;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.gamespy.ChatLogins;
import dev.rejoin.lobby.room.Guest;
import dev.rejoin.platform.net.TcpConnection;
import dev.rejoin.wire.gamespy.chat.ChatStream;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One connection that has named its game. Only its own handler changes it; any thread may send to it. */
final class ChatConnection {
    final String id = Ids.random().substring(0, 16);
    final String gamename;
    final Instant since;

    /** The channels that it hears, by folded name. */
    final Map<String, LocalChannel> channels = new ConcurrentHashMap<>();

    /** Records that may name it and should not, since a write is under way or has failed. */
    final Set<Place> stalePlaces = ConcurrentHashMap.newKeySet();

    final Set<String> staleNicks = ConcurrentHashMap.newKeySet();

    volatile Game game;
    volatile boolean quiet;
    volatile Map<String, String> keys = Map.of();

    /** Null for a guest: someone who has not proved who they are. */
    volatile ChatLogins.@Nullable Player player;

    /** A known player's profile, or else the one in the user name, or 0. A guest's is held against them, and never counts for them. */
    volatile int claimedProfile;

    volatile @Nullable NickAlias alias;

    /** The account of the profile that it claims, once that is known. */
    volatile @Nullable Long claimedAccount;

    private final TcpConnection tcpConnection;
    private final ChatStream stream;
    private volatile @Nullable ChatUser user;

    /** A channel, and the id of the room that it is, if any. */
    record Place(String channel, @Nullable String room) {}

    ChatConnection(TcpConnection tcpConnection, ChatStream stream, Game game, String gamename, Instant since) {
        this.tcpConnection = tcpConnection;
        this.stream = stream;
        this.game = game;
        this.gamename = gamename;
        this.since = since;
    }

    InetAddress address() {
        return tcpConnection.remote().getAddress();
    }

    ChatQuirks quirks() {
        return game.gamespy().chat();
    }

    /** Null for a guest. */
    @Nullable
    Integer provedProfile() {
        ChatLogins.Player known = player;
        return known == null ? null : Integer.valueOf(known.card().id());
    }

    /** Whether it hears someone whom these accounts block. */
    boolean hears(Set<Long> blockedBy) {
        ChatLogins.Player known = player;
        return known == null || !blockedBy.contains(known.accountId());
    }

    /** Games need the addresses of those in their channels, to ping them and to play. Nobody else's is their business. */
    ChatUser view(ChatUser other) {
        boolean together = other.id().equals(id)
                || channels.values().stream()
                        .anyMatch(
                                localChannel -> localChannel.member(other.id()).isPresent());
        return together ? other : other.withoutAddress();
    }

    /** Where an edition gives every profile the same name, the nick tells players apart. */
    Guest asGuest(Map<String, String> memberKeys) {
        ChatUser self = user();
        Guest.Known known = Optional.ofNullable(player)
                .map(proved -> new Guest.Known(
                        game.gamespy().isFixedNick(proved.card().name())
                                ? new PlayerRef(proved.card().id(), self.nick())
                                : proved.card().ref(),
                        proved.accountId(),
                        proved.card().createdAt()))
                .orElse(null);
        return new Guest(id, self.nick(), self.replica(), self.host(), self.name(), memberKeys, known);
    }

    /** A line from this client or to it, with its own nick and the one that others see exchanged. */
    IrcLine translate(IrcLine line) {
        NickAlias current = alias;
        return current == null ? line : current.translate(line);
    }

    boolean registered() {
        return user != null;
    }

    ChatUser user() {
        return requireNonNull(user);
    }

    void setUser(ChatUser newUser) {
        user = newUser;
    }

    String nick() {
        return registered() ? user().nick() : "*";
    }

    Optional<LocalChannel> in(String channel) {
        return Optional.ofNullable(channels.get(ChatNames.fold(channel)));
    }

    LocalChannel require(String channel) {
        return in(channel).orElseThrow(() -> IrcErrorException.notIn(channel));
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
        tcpConnection.send(stream.write(
                alias == null ? lines : lines.stream().map(this::translate).toList()));
    }

    void disconnect(String cause) {
        send(IrcLine.of("ERROR").saying(cause));
        tcpConnection.close();
    }

    /** From a command: the next one waits until the work is done and its result has been used. */
    <T> void await(CompletableFuture<T> work, Consumer<T> then) {
        tcpConnection.resumeAfter(work, () -> then.accept(work.join()));
    }

    /** Runs upkeep in turn with the commands. What the backplane refuses is found again by the next round. */
    void later(Runnable task) {
        tcpConnection.later(() -> {
            try {
                task.run();
            } catch (Refusal refusal) {
                if (refusal.code() != ErrorCode.UNAVAILABLE) {
                    throw refusal;
                }
            }
        });
    }
}
