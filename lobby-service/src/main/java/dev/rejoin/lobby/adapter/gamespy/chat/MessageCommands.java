package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.lobby.room.RoomChatService;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** {@code PRIVMSG} and {@code NOTICE}, which people read, and {@code UTM} and {@code ATM}, which games do. */
@Component
class MessageCommands {
    private static final int MAX_TARGETS = 64;

    private final ChatRouter chatRouter;
    private final NickRegistry nicks;
    private final RoomChatService roomChat;
    private final ChatPolicy chatPolicy;

    MessageCommands(ChatRouter chatRouter, NickRegistry nicks, RoomChatService roomChat, ChatPolicy chatPolicy) {
        this.chatRouter = chatRouter;
        this.nicks = nicks;
        this.roomChat = roomChat;
        this.chatPolicy = chatPolicy;
    }

    void relay(ChatConnection chatConnection, IrcLine line) {
        String text = line.parameter(1);
        String[] targets = line.parameter(0).split(",", -1);
        if (targets.length > MAX_TARGETS) {
            throw new IrcErrorException(407, targets[0], "A message may have " + MAX_TARGETS + " targets.");
        }
        boolean forPeople = line.command().equals("PRIVMSG") || line.command().equals("NOTICE");
        if (forPeople) {
 chatPolicy.requireLength(text, targets[0]);
 }
        for (String target : targets) {
            try {
                chatPolicy.countMessage(chatConnection);
                if (forPeople && (ChatNames.official(target) || !ChatText.isPeerCommand(text))) {
                    say(chatConnection, line.command(), target, text);
                } else {
                    pass(chatConnection, line.command(), target, List.of(text), Set.of());
                }
            } catch (IrcErrorException errorException) {
                chatConnection.send(errorException.to(chatConnection.nick()));
            }
        }
    }

    private void say(ChatConnection chatConnection, String command, String target, String text) {
        chatPolicy.admitLine(chatConnection, target);
        LocalChannel localChannel = chatConnection.in(target).orElse(null);
        if (localChannel != null
                && localChannel.setup().has('m')
                && localChannel
                        .member(chatConnection.id)
                        .map(ChannelMember::mark)
                        .orElse("")
                        .isEmpty()) {
            throw new IrcErrorException(404, target, "This channel is moderated.");
        }
        Set<Long> blockedBy = chatPolicy.blockedBy(chatConnection);
        pass(chatConnection, command, target, ChatText.fromGame(chatConnection.habits(), text), blockedBy);
        String room = localChannel == null ? null : localChannel.place.room();
        String plain = ChatText.toApi(chatConnection.habits(), text);
        if (room != null && !plain.isBlank()) {
            roomChat.relay(chatConnection.game, room, chatConnection.asGuest(Map.of()), plain, blockedBy);
        }
    }

    private void pass(
            ChatConnection chatConnection, String command, String target, List<String> texts, Set<Long> blockedBy) {
        ChatUser user = chatConnection.user();
        if (target.startsWith("#")) {
            String channel = chatConnection
                    .in(target)
                    .orElseThrow(() -> new IrcErrorException(404, target, "Join this channel before you talk in it."))
                    .name();
            texts.forEach(text -> chatRouter.announce(
                    chatConnection.game,
                    List.of(ChannelEvent.said(
                            channel, user, user.does(command, channel).saying(text), blockedBy))));
        } else {
            ChatUser to = nicks.find(chatConnection.game, target)
                    .orElseThrow(() -> IrcErrorException.noSuchNick(target))
                    .user();
            texts.forEach(text -> chatRouter.whisper(
                    chatConnection, to, IrcLine.of(command, to.nick()).saying(text), blockedBy));
        }
    }
}
