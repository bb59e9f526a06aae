package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The commands that change a channel, or keys. Rights are checked against the record, in the same step as the change. */
@Component
class ChannelCommands {
    private static final int TOPIC_LENGTH = 255;

    private final ChannelStore book;
    private final ChatRouter chatRouter;
    private final JoinPartCommands partCommands;
    private final NickRegistry nicks;
    private final ChatPolicy chatPolicy;
    private final Limits limits;

    ChannelCommands(
            ChannelStore book,
            ChatRouter chatRouter,
            JoinPartCommands partCommands,
            NickRegistry nicks,
            ChatPolicy chatPolicy,
            Limits limits) {
        this.book = book;
        this.chatRouter = chatRouter;
        this.partCommands = partCommands;
        this.nicks = nicks;
        this.chatPolicy = chatPolicy;
        this.limits = limits;
    }

    void topic(ChatConnection chatConnection, IrcLine line) {
        String name = chatConnection.require(line.parameter(0)).name();
        String topic = line.parameter(1);
        if (topic.length() > TOPIC_LENGTH) {
            throw Refusal.invalid("A topic may have " + TOPIC_LENGTH + " characters.");
        }
        chatPolicy.admitLine(chatConnection, name);
        ChatChannel changed = book.edit(chatConnection.game, name, channel -> {
            if (channel.setup().has('t')) {
                channel.requireOperator(chatConnection.user());
            }
            return channel.with(channel.setup().withTopic(topic));
        });
        announce(
                chatConnection,
                name,
                List.of(),
                changed.setup(),
                chatConnection.user().does("TOPIC", name).saying(topic));
    }

    void modes(ChatConnection chatConnection, IrcLine line) {
        String name = chatConnection.require(line.parameter(0)).name();
        List<ModeChange> changes = ModeChange.parse(line);
        if (changes.isEmpty()) {
            throw new IrcErrorException(472, line.parameter(1), "There is no such mode.");
        }
        ChatChannel changed = book.edit(chatConnection.game, name, channel -> {
            channel.requireOperator(chatConnection.user());
            ChatChannel result = channel;
            for (ModeChange change : changes) {
                result = change.applyTo(result);
            }
            return result;
        });
        List<ChannelMember> members = changes.stream()
                .filter(change -> change.letter() == 'o' || change.letter() == 'v')
                .map(change -> changed.named(change.argument()))
                .toList();
        String[] words = Stream.concat(Stream.of(name), ModeChange.words(changes).stream())
                .toArray(String[]::new);
        announce(
                chatConnection,
                name,
                members,
                changed.setup(),
                chatConnection.user().does("MODE", words));
    }

    void kick(ChatConnection chatConnection, IrcLine line) {
        String name = chatConnection.require(line.parameter(0)).name();
        ChatChannel channel = book.find(chatConnection.game, name).orElseThrow(() -> IrcErrorException.notIn(name));
        channel.requireOperator(chatConnection.user());
        ChatUser target = channel.named(line.parameter(1)).user();
        String reason = chatPolicy.muted(chatConnection) ? "" : ChatNames.cut(line.parameter(2), TOPIC_LENGTH);
        partCommands.kick(
                target,
                name,
                chatConnection.user().does("KICK", name, target.nick()).saying(reason));
    }

    void invite(ChatConnection chatConnection, IrcLine line) {
        String name = chatConnection.require(line.parameter(1)).name();
        ChatUser target = nicks.find(chatConnection.game, line.parameter(0))
                .orElseThrow(() -> IrcErrorException.noSuchNick(line.parameter(0)))
                .user();
        book.edit(chatConnection.game, name, channel -> {
            if (channel.setup().has('i')) {
                channel.requireOperator(chatConnection.user());
            }
            return channel.require(chatConnection.user()).operator()
                    ? channel.with(channel.setup().inviting(target))
                    : channel;
        });
        chatRouter.whisper(
                chatConnection,
                target,
                IrcLine.of("INVITE", target.nick()).saying(name),
                chatPolicy.blockedBy(chatConnection));
    }

    /** An operator may set another member's. */
    void memberKeys(ChatConnection chatConnection, IrcLine line) {
        String name = chatConnection.require(line.parameter(0)).name();
        BackslashPairs pairs = ChatKeyRules.bounded(BackslashPairs.parse(line.parameter(2)), chatConnection.habits());
        ChannelMember changed = book.edit(chatConnection.game, name, channel -> {
                    if (!ChatNames.same(line.parameter(1), chatConnection.nick())) {
                        channel.requireOperator(chatConnection.user());
                    }
                    ChannelMember member = channel.named(line.parameter(1));
                    return channel.with(member.withKeys(ChatKeyRules.merge(member.keys(), pairs, limits)));
                })
                .named(line.parameter(1));
        announce(
                chatConnection,
                name,
                List.of(changed),
                null,
                ChatKeyRules.broadcast(pairs, 702, name, name, changed.user().nick(), "BCAST"));
    }

    void channelKeys(ChatConnection chatConnection, IrcLine line) {
        String name = chatConnection.require(line.parameter(0)).name();
        BackslashPairs pairs = BackslashPairs.parse(line.parameter(1));
        ChatChannel changed = book.edit(chatConnection.game, name, channel -> {
            if (ChatNames.official(name)) {
                channel.requireOperator(chatConnection.user());
            }
            return channel.with(
                    channel.setup().withKeys(ChatKeyRules.merge(channel.setup().keys(), pairs, limits)));
        });
        announce(
                chatConnection,
                name,
                List.of(),
                changed.setup(),
                ChatKeyRules.broadcast(pairs, 704, name, name, "BCAST"));
    }

    void userKeys(ChatConnection chatConnection, IrcLine line) {
        Map<String, String> keys =
                ChatKeyRules.merge(chatConnection.keys, BackslashPairs.parse(line.parameter(0)), limits);
        if (nicks.claim(chatConnection, chatConnection.user(), keys)) {
            chatConnection.keys = keys;
        }
    }

    private void announce(
            ChatConnection chatConnection,
            String channel,
            List<ChannelMember> members,
            @Nullable ChannelSettings channelSettings,
            @Nullable IrcLine line) {
        chatRouter.announce(
                chatConnection.game, List.of(ChannelEvent.changed(channel, members, channelSettings, line)));
    }
}
