package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.lobby.room.GuestService;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The rules of joining and leaving. Only a user's own handler does either for them, so the two never race. */
@Component
class JoinPartCommands {
    private final ChannelStore channelStore;
    private final ChatRouter router;
    private final GuestService guests;
    private final NickRegistry nicks;
    private final ChatPolicy policy;
    private final Limits limits;
    private final LiveTopic<Kick> kicks;

    record Kick(String user, String channel, IrcLine line) {}

    JoinPartCommands(
            ChannelStore channelStore,
            ChatRouter router,
            GuestService guests,
            NickRegistry nicks,
            ChatPolicy policy,
            Limits limits,
            LiveTopics topics) {
        this.channelStore = channelStore;
        this.router = router;
        this.guests = guests;
        this.nicks = nicks;
        this.policy = policy;
        this.limits = limits;
        this.kicks = topics.topic("gamespy-kicks", Kick.class);
        kicks.listen(kick -> router.connection(kick.user())
                .ifPresent(connection -> connection.later(() -> connection
                        .in(kick.channel())
                        .ifPresent(localChannel -> leave(connection, localChannel, kick.line())))));
    }

    /** A game waits for one of the refusals that it knows, so every other is given as one of those. */
    void join(ChatConnection connection, String name, String password) {
        Optional<LocalChannel> joined = connection.in(name);
        if (joined.isPresent()) {
            joined.get().sendNames(connection);
            return;
        }
        try {
            policy.countChange(connection);
            enter(connection, name, password);
        } catch (Refusal refusal) {
            throw new IrcErrorException(
                    refusal.code() == ErrorCode.RANK_NOT_ALLOWED ? 473 : 471, name, refusal.detail());
        }
    }

    void part(ChatConnection connection, LocalChannel localChannel) {
        IrcLine line = connection.user().line("PART", localChannel.name()).saying("");
        leave(connection, localChannel, line);
    }

    void kick(ChatUser user, String channel, IrcLine line) {
        Await.result(kicks.send(user.replica(), new Kick(user.id(), channel, line)));
    }

    void rename(ChatConnection connection, String nick) {
        ChatUser old = connection.user();
        ChatUser user = old.withNick(nick);
        if (!nicks.claim(connection, user, connection.keys)) {
            throw new IrcErrorException(433, nick, "This nick is taken.");
        }
        connection.setUser(user);
        connection.staleNicks.add(ChatNames.fold(old.nick()));
        IrcLine line = old.line("NICK").saying(nick);
        if (connection.quiet || connection.channels.isEmpty() || old.equals(user)) {
            connection.send(line);
        }
        List<LocalChannel> localChannels = List.copyOf(connection.channels.values());
        // The records come first, or a comparison in between would bring the old nick back.
        try {
            localChannels.forEach(localChannel -> restore(connection, localChannel));
        } finally {
            router.announce(
                    connection.game,
                    localChannels.stream()
                            .map(localChannel ->
                                    ChannelEvent.of(ChannelEvent.Kind.RENAMED, localChannel.name(), user, line))
                            .toList());
            connection.alias = null;
        }
        clearStaleRecords(connection);
    }

    /** Writes a member's record again. One whose room has filled up or gone in the meantime is put out. */
    void restore(ChatConnection connection, LocalChannel localChannel) {
        Optional<ChannelMember> known = localChannel.member(connection.id);
        if (known.isEmpty() || !connection.channels.containsValue(localChannel)) {
            return;
        }
        ChannelMember member = known.get().withUser(connection.user());
        try {
            if (roomHasMoved(connection.game, localChannel)) {
                throw Refusal.notFound("This room has closed.");
            }
            channelStore.restore(connection, localChannel, member);
        } catch (Refusal refusal) {
            if (refusal.code() == ErrorCode.UNAVAILABLE) {
                throw refusal;
            }
            IrcLine kick =
                    IrcLine.of("KICK", localChannel.name(), connection.nick()).from(IrcLine.SERVER + "!s@s");
            leave(connection, localChannel, kick.saying(refusal.detail()));
            return;
        }

        router.announce(connection.game, ChannelEvent.arrived(localChannel.name(), member));
    }

    /** It may be called again if the backplane refuses. */
    void quit(ChatConnection connection) {
        List<ChannelEvent> events = new ArrayList<>();
        for (LocalChannel localChannel : List.copyOf(connection.channels.values())) {
            stopListening(connection, localChannel);
            events.add(ChannelEvent.quit(localChannel.name(), connection.user(), "Quit"));
        }
        if (connection.registered()) {
            connection.staleNicks.add(ChatNames.fold(connection.nick()));
        }
        try {
            nicks.release(connection, "");
            vacate(connection);
        } finally {
            router.announce(connection.game, events);
        }
    }

    /** Clears the records that name a user and should not. */
    void clearStaleRecords(ChatConnection connection) {
        vacate(connection);
        nicks.release(connection, connection.nick());
    }

    /** Whether the game's file now gives the channel's number to another room, or to none. */
    static boolean roomHasMoved(Game game, LocalChannel localChannel) {
        return !Objects.equals(
                localChannel.place.room(),
                ChannelStore.roomOf(game, localChannel.name())
                        .map(Game.Room::id)
                        .orElse(null));
    }

    private void enter(ChatConnection connection, String name, String password) {
        ChatNames.requireChannel(name);
        Game game = connection.game;
        Game.Room room = ChannelStore.roomOf(game, name).orElse(null);
        if (room == null && ChatNames.fold(name).startsWith("#gpg!")) {
            throw new IrcErrorException(403, name, "This game has no such room.");
        }
        int max = limits.of(Limit.GAMESPY_CHANNELS_PER_CONNECTION);
        if (connection.channels.size() >= max) {
            throw new IrcErrorException(405, name, "You may be in " + max + " channels.");
        }
        if (router.localChannel(game.id(), name)
                .filter(localChannel -> roomHasMoved(game, localChannel))
                .isPresent()) {
            throw Refusal.unavailable("The rooms are being changed.");
        }
        vacate(connection);
        ChatConnection.Place place = new ChatConnection.Place(name, room == null ? null : room.id());
        connection.stalePlaces.add(place);
        if (room != null) {
            guests.requireRank(game, room, connection.player != null, () -> policy.rank(connection));
        }
        ChatChannel channel = room == null
                ? channelStore.admit(game, name, connection.user(), password)
                : channelStore.seat(connection, room, Map.of());
        ChannelMember member = channel.require(connection.user());
        List<LocalChannel> otherRooms = connection.channels.values().stream()
                .filter(other -> room != null && other.place.room() != null)
                .toList();
        router.withLocalChannel(game, new ChatConnection.Place(channel.name(), place.room()), localChannel -> {
            channelStore.compare(game, localChannel);
            localChannel.add(connection, member);
            connection.channels.put(ChatNames.fold(name), localChannel);
        });
        connection.stalePlaces.remove(place);
        router.announce(game, ChannelEvent.arrived(channel.name(), member));
        otherRooms.forEach(other -> part(connection, other));
    }

    private void leave(ChatConnection connection, LocalChannel localChannel, IrcLine line) {
        stopListening(connection, localChannel);
        try {
            vacate(connection);
        } finally {
            connection.send(line);
            router.announce(
                    connection.game,
                    ChannelEvent.of(ChannelEvent.Kind.LEFT, localChannel.name(), connection.user(), line));
        }
    }

    private void stopListening(ChatConnection connection, LocalChannel localChannel) {
        connection.stalePlaces.add(localChannel.place);
        connection.channels.remove(ChatNames.fold(localChannel.name()));
        router.withLocalChannel(connection.game, localChannel.place, current -> current.remove(connection));
    }

    private void vacate(ChatConnection connection) {
        for (ChatConnection.Place place : List.copyOf(connection.stalePlaces)) {
            channelStore.vacate(connection.game, place, connection.id);
            connection.stalePlaces.remove(place);
        }
    }
}
