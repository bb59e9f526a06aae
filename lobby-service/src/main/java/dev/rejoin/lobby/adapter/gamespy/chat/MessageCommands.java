package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.chat.ChatLine;
import dev.rejoin.lobby.room.ChatLog;
import dev.rejoin.lobby.room.RoomChatService;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** {@code PRIVMSG} and {@code NOTICE}, which people read, and {@code UTM} and {@code ATM}, which games do. */
@Component
class MessageCommands {
    private static final int MAX_TARGETS = 64;

    private final ChatRouter router;
    private final NickRegistry nicks;
    private final RoomChatService roomChat;
    private final ChatPolicy policy;
    private final ChatLog log;

    MessageCommands(ChatRouter router, NickRegistry nicks, RoomChatService roomChat, ChatPolicy policy, ChatLog log) {
        this.router = router;
        this.nicks = nicks;
        this.roomChat = roomChat;
        this.policy = policy;
        this.log = log;
    }

    void relay(ChatConnection connection, IrcLine line) {
        String text = line.parameter(1);
        String[] targets = line.parameter(0).split(",", -1);
        if (targets.length > MAX_TARGETS) {
            throw new IrcErrorException(407, targets[0], "A message may have " + MAX_TARGETS + " targets.");
        }
        boolean forPeople = line.command().equals("PRIVMSG") || line.command().equals("NOTICE");
        if (forPeople) {
            policy.requireLength(text, targets[0]);
        }
        for (String target : targets) {
            try {
                policy.countMessage(connection);
                if (forPeople && (ChatNames.official(target) || !ChatText.isPeerCommand(text))) {
                    say(connection, line.command(), target, text);
                } else {
                    pass(connection, line.command(), target, List.of(text), Set.of());
                }
            } catch (IrcErrorException error) {
                connection.send(error.to(connection.nick()));
            }
        }
    }

    private void say(ChatConnection connection, String command, String target, String text) {
        policy.admitLine(connection, target);
        LocalChannel localChannel = connection.in(target).orElse(null);
        if (localChannel != null && localChannel.silences(connection.id)) {
            throw new IrcErrorException(404, target, "This channel is moderated.");
        }
        Set<Long> blockedBy = policy.blockedBy(connection);
        ChatLine.Author to = pass(connection, command, target, ChatText.fromGame(connection.quirks(), text), blockedBy);
        String room = localChannel == null ? null : localChannel.place.room();
        String plain = ChatText.toApi(connection.quirks(), text);
        if (plain.isBlank()) {
            return;
        }
        ChatLine.Author from = new ChatLine.Author(
                connection.provedProfile(), connection.nick(), IpAddresses.format(connection.address()), connection.id);
        if (localChannel != null) {
            log.keep(
                    connection.game,
                    room != null ? room : localChannel.name(),
                    localChannel.settings().isLocked(),
                    from,
                    null,
                    plain);
        } else if (to != null) {
            log.keep(connection.game, null, false, from, to, plain);
        }
        if (room != null) {
            roomChat.relay(connection.game, room, connection.asGuest(Map.of()), plain, blockedBy);
        }
    }

    /** Gives the recipient, unless that is a channel. */
    private ChatLine.@Nullable Author pass(
            ChatConnection connection, String command, String target, List<String> texts, Set<Long> blockedBy) {
        ChatUser user = connection.user();
        if (target.startsWith("#")) {
            String channel = connection
                    .in(target)
                    .orElseThrow(() -> new IrcErrorException(404, target, "Join this channel before you talk in it."))
                    .name();
            texts.forEach(text -> router.announce(
                    connection.game,
                    ChannelEvent.said(channel, user, user.line(command, channel).saying(text), blockedBy)));
            return null;
        }
        NickRegistry.Holder holder =
                nicks.find(connection.game, target).orElseThrow(() -> IrcErrorException.noSuchNick(target));
        ChatUser to = holder.user();
        texts.forEach(text ->
                router.whisper(connection, to, IrcLine.of(command, to.nick()).saying(text), blockedBy));
        NickRegistry.Origin origin = holder.origin();
        return origin == null ? null : new ChatLine.Author(origin.profile(), to.nick(), origin.address(), to.id());
    }
}
