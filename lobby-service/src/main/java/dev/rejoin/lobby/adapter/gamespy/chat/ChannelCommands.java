package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The commands that change a channel, or keys. Rights are checked against the record, in the same step as the change. */
@Component
class ChannelCommands {
    private static final int TOPIC_LENGTH = 255;

    private final ChannelStore channelStore;
    private final ChatRouter router;
    private final JoinPartCommands joinPart;
    private final NickRegistry nicks;
    private final ChatPolicy policy;
    private final Limits limits;

    ChannelCommands(
            ChannelStore channelStore,
            ChatRouter router,
            JoinPartCommands joinPart,
            NickRegistry nicks,
            ChatPolicy policy,
            Limits limits) {
        this.channelStore = channelStore;
        this.router = router;
        this.joinPart = joinPart;
        this.nicks = nicks;
        this.policy = policy;
        this.limits = limits;
    }

    void topic(ChatConnection connection, IrcLine line) {
        String name = connection.require(line.parameter(0)).name();
        String topic = line.parameter(1);
        if (topic.length() > TOPIC_LENGTH) {
            throw Refusal.invalid("A topic may have " + TOPIC_LENGTH + " characters.");
        }
        policy.admitLine(connection, name);
        ChatChannel changed = channelStore.edit(connection.game, name, channel -> {
            if (channel.settings().has('t')) {
                channel.requireOperator(connection.user());
            }
            return channel.with(channel.settings().withTopic(topic));
        });
        IrcLine told = connection.user().line("TOPIC", name).saying(topic);
        router.announce(connection.game, ChannelEvent.changed(name, List.of(), changed.settings(), told));
    }

    void modes(ChatConnection connection, IrcLine line) {
        String name = connection.require(line.parameter(0)).name();
        List<ModeChange> changes = ModeChange.parse(line);
        if (changes.isEmpty()) {
            throw new IrcErrorException(472, line.parameter(1), "There is no such mode.");
        }
        ChatChannel changed = channelStore.edit(connection.game, name, channel -> {
            channel.requireOperator(connection.user());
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
        IrcLine told = connection.user().line("MODE", words);
        router.announce(connection.game, ChannelEvent.changed(name, members, changed.settings(), told));
    }

    void kick(ChatConnection connection, IrcLine line) {
        String name = connection.require(line.parameter(0)).name();
        ChatChannel channel = channelStore.find(connection.game, name).orElseThrow(() -> IrcErrorException.notIn(name));
        channel.requireOperator(connection.user());
        ChatUser target = channel.named(line.parameter(1)).user();
        String reason = policy.muted(connection) ? "" : ChatNames.cut(line.parameter(2), TOPIC_LENGTH);
        IrcLine told = connection.user().line("KICK", name, target.nick()).saying(reason);
        joinPart.kick(target, name, told);
    }

    void invite(ChatConnection connection, IrcLine line) {
        String name = connection.require(line.parameter(1)).name();
        ChatUser target = nicks.find(connection.game, line.parameter(0))
                .orElseThrow(() -> IrcErrorException.noSuchNick(line.parameter(0)))
                .user();
        channelStore.edit(connection.game, name, channel -> {
            if (channel.settings().has('i')) {
                channel.requireOperator(connection.user());
            }
            return channel.require(connection.user()).operator()
                    ? channel.with(channel.settings().inviting(target))
                    : channel;
        });
        router.whisper(
                connection, target, IrcLine.of("INVITE", target.nick()).saying(name), policy.blockedBy(connection));
    }

    /** An operator may set another member's. */
    void memberKeys(ChatConnection connection, IrcLine line) {
        String name = connection.require(line.parameter(0)).name();
        BackslashPairs pairs = ChatKeyRules.bounded(BackslashPairs.parse(line.parameter(2)), connection.quirks());
        ChannelMember changed = channelStore
                .edit(connection.game, name, channel -> {
                    if (!ChatNames.same(line.parameter(1), connection.nick())) {
                        channel.requireOperator(connection.user());
                    }
                    ChannelMember member = channel.named(line.parameter(1));
                    return channel.with(member.withKeys(ChatKeyRules.merge(member.keys(), pairs, limits)));
                })
                .named(line.parameter(1));
        IrcLine told =
                ChatKeyRules.broadcast(pairs, 702, name, name, changed.user().nick(), "BCAST");
        router.announce(connection.game, ChannelEvent.changed(name, List.of(changed), null, told));
    }

    void channelKeys(ChatConnection connection, IrcLine line) {
        String name = connection.require(line.parameter(0)).name();
        BackslashPairs pairs = BackslashPairs.parse(line.parameter(1));
        ChatChannel changed = channelStore.edit(connection.game, name, channel -> {
            if (ChatNames.official(name)) {
                channel.requireOperator(connection.user());
            }
            return channel.with(channel.settings()
                    .withKeys(ChatKeyRules.merge(channel.settings().keys(), pairs, limits)));
        });
        IrcLine told = ChatKeyRules.broadcast(pairs, 704, name, name, "BCAST");
        router.announce(connection.game, ChannelEvent.changed(name, List.of(), changed.settings(), told));
    }

    void userKeys(ChatConnection connection, IrcLine line) {
        Map<String, String> keys = ChatKeyRules.merge(connection.keys, BackslashPairs.parse(line.parameter(0)), limits);
        if (nicks.claim(connection, connection.user(), keys)) {
            connection.keys = keys;
        }
    }
}
