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

/** The rules of joining and leaving. Only a user's own dialogue does either for them, so the two never race. */
@Component
class JoinPartCommands {
    private final ChannelStore book;
    private final ChatRouter chatRouter;
    private final GuestService guests;
    private final NickRegistry nicks;
    private final ChatPolicy chatPolicy;
    private final Limits limits;
    private final LiveTopic<Kick> kicks;

    record Kick(String user, String channel, IrcLine line) {}

    JoinPartCommands(
            ChannelStore book,
            ChatRouter chatRouter,
            GuestService guests,
            NickRegistry nicks,
            ChatPolicy chatPolicy,
            Limits limits,
            LiveTopics topics) {
        this.book = book;
        this.chatRouter = chatRouter;
        this.guests = guests;
        this.nicks = nicks;
        this.chatPolicy = chatPolicy;
        this.limits = limits;
        this.kicks = topics.topic("gamespy-kicks", Kick.class);
        kicks.listen(kick -> chatRouter
                .chatter(kick.user())
                .ifPresent(chatConnection -> chatConnection.later(() -> chatConnection
                        .in(kick.channel())
                        .ifPresent(localChannel -> leave(chatConnection, localChannel, kick.line())))));
    }

    /** A game waits for one of the refusals that it knows, so every other is given as one of those. */
    void join(ChatConnection chatConnection, String name, String password) {
        Optional<LocalChannel> joined = chatConnection.in(name);
        if (joined.isPresent()) {
            joined.get().sendNames(chatConnection);
            return;
        }
        try {
            chatPolicy.countChange(chatConnection);
            enter(chatConnection, name, password);
        } catch (Refusal refusal) {
            throw new IrcErrorException(
                    refusal.code() == ErrorCode.RANK_NOT_ALLOWED ? 473 : 471, name, refusal.detail());
        }
    }

    void part(ChatConnection chatConnection, LocalChannel localChannel) {
        leave(
                chatConnection,
                localChannel,
                chatConnection.user().does("PART", localChannel.name()).saying(""));
    }

    void kick(ChatUser user, String channel, IrcLine line) {
        Await.result(kicks.send(user.replica(), new Kick(user.id(), channel, line)));
    }

    void rename(ChatConnection chatConnection, String nick) {
        ChatUser old = chatConnection.user();
        ChatUser user = old.called(nick);
        if (!nicks.claim(chatConnection, user, chatConnection.keys)) {
            throw new IrcErrorException(433, nick, "This nick is taken.");
        }
        chatConnection.become(user);
        chatConnection.looseNicks.add(ChatNames.fold(old.nick()));
        IrcLine line = old.does("NICK").saying(nick);
        if (chatConnection.quiet || chatConnection.channels.isEmpty() || old.equals(user)) {
            chatConnection.send(line);
        }
        List<LocalChannel> audiences = List.copyOf(chatConnection.channels.values());
        // The records come first, or a comparison in between would bring the old nick back.
        try {
            audiences.forEach(localChannel -> restore(chatConnection, localChannel));
        } finally {
            chatRouter.announce(
                    chatConnection.game,
                    audiences.stream()
                            .map(localChannel ->
                                    ChannelEvent.of(ChannelEvent.Kind.RENAMED, localChannel.name(), user, line))
                            .toList());
            chatConnection.alias = null;
        }
        tidy(chatConnection);
    }

    /** Writes a member's record again. One whose room has filled up or gone in the meantime is put out. */
    void restore(ChatConnection chatConnection, LocalChannel localChannel) {
        Optional<ChannelMember> known = localChannel.member(chatConnection.id);
        if (known.isEmpty() || !chatConnection.channels.containsValue(localChannel)) {
            return;
        }
        ChannelMember member = known.get().as(chatConnection.user());
 try {
 if (roomHasMoved(chatConnection.game, localChannel)) {
                throw Refusal.notFound("This room has closed.");
            }
            book.restore(chatConnection, localChannel, member);
        } catch (Refusal refusal) {
            if (refusal.code() == ErrorCode.UNAVAILABLE) {
                throw refusal;
            }
            leave(
                    chatConnection,
                    localChannel,
                    IrcLine.of("KICK", localChannel.name(), chatConnection.nick())
                            .from(IrcLine.SERVER + "!s@s")
                            .saying(refusal.detail()));
            return;
        }
        
        chatRouter.announce(chatConnection.game, List.of(ChannelEvent.arrived(localChannel.name(), member)));
    }

    /** It may be called again if the backplane refuses. */
    void quit(ChatConnection chatConnection) {
        List<ChannelEvent> notices = new ArrayList<>();
        for (LocalChannel localChannel : List.copyOf(chatConnection.channels.values())) {
            stopListening(chatConnection, localChannel);
            notices.add(ChannelEvent.of(
                    ChannelEvent.Kind.LEFT,
                    localChannel.name(),
                    chatConnection.user(),
                    chatConnection.user().does("QUIT").saying("Quit")));
        }
        if (chatConnection.registered()) {
            chatConnection.looseNicks.add(ChatNames.fold(chatConnection.nick()));
        }
        try {
            nicks.release(chatConnection, "");
            vacate(chatConnection);
        } finally {
            chatRouter.announce(chatConnection.game, notices);
        }
    }

    /** Clears the records that name a user and should not. */
    void tidy(ChatConnection chatConnection) {
        vacate(chatConnection);
        nicks.release(chatConnection, chatConnection.nick());
    }

    /** Whether the game's file now gives the channel's number to another room, or to none. */
    static boolean roomHasMoved(Game game, LocalChannel localChannel) {
        return !Objects.equals(
                localChannel.place.room(),
                ChannelStore.roomOf(game, localChannel.name()).map(Game.Room::id).orElse(null));
    }

    private void enter(ChatConnection chatConnection, String name, String password) {
        ChatNames.requireChannel(name);
        Game game = chatConnection.game;
        Game.Room room = ChannelStore.roomOf(game, name).orElse(null);
        if (room == null && ChatNames.fold(name).startsWith("#gpg!")) {
            throw new IrcErrorException(403, name, "This game has no such room.");
        }
        int max = limits.of(Limit.GAMESPY_CHANNELS_PER_CONNECTION);
        if (chatConnection.channels.size() >= max) {
            throw new IrcErrorException(405, name, "You may be in " + max + " channels.");
        }
        if (chatRouter
                .audience(game.id(), name)
                .filter(localChannel -> roomHasMoved(game, localChannel))
                .isPresent()) {
            throw Refusal.unavailable("The rooms are being changed.");
        }
        vacate(chatConnection);
        ChatConnection.Place place = new ChatConnection.Place(name, room == null ? null : room.id());
        chatConnection.loosePlaces.add(place);
        if (room != null) {
            guests.requireRank(
                    game,
                    room,
                    () -> chatConnection.player == null ? 0 : chatPolicy.rank(chatConnection),
                    () -> chatPolicy.rank(chatConnection));
            }
 ChatChannel channel = room == null ? book.admit(game, name, chatConnection.user(), password) : book.seat(chatConnection, room, Map.of());
        ChannelMember member = channel.require(chatConnection.user());
        List<LocalChannel> otherRooms = chatConnection.channels.values().stream()
                .filter(other -> room != null && other.place.room() != null)
                .toList();
        chatRouter.attend(game, new ChatConnection.Place(channel.name(), place.room()), localChannel -> {
            book.compare(game, localChannel);
            localChannel.add(chatConnection, member);
            chatConnection.channels.put(ChatNames.fold(name), localChannel);
        });
        chatConnection.loosePlaces.remove(place);
        chatRouter.announce(game, List.of(ChannelEvent.arrived(channel.name(), member)));
        otherRooms.forEach(other -> part(chatConnection, other));
    }

    private void leave(ChatConnection chatConnection, LocalChannel localChannel, IrcLine line) {
        stopListening(chatConnection, localChannel);
        try {
            vacate(chatConnection);
        } finally {
            chatConnection.send(line);
            chatRouter.announce(
                    chatConnection.game,
                    List.of(ChannelEvent.of(ChannelEvent.Kind.LEFT, localChannel.name(), chatConnection.user(), line)));
        }
    }

    private void stopListening(ChatConnection chatConnection, LocalChannel localChannel) {
        chatConnection.loosePlaces.add(localChannel.place);
        chatConnection.channels.remove(ChatNames.fold(localChannel.name()));
        chatRouter.attend(chatConnection.game, localChannel.place, current -> current.remove(chatConnection));
    }

    private void vacate(ChatConnection chatConnection) {
        for (ChatConnection.Place place : List.copyOf(chatConnection.loosePlaces)) {
            book.vacate(chatConnection.game, place, chatConnection.id);
            chatConnection.loosePlaces.remove(place);
        }
    }

    
}
