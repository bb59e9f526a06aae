package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The commands that change a channel, or keys. Rights are checked against the record, in the same step as the change. */
@Component
class Changes {
    private static final int TOPIC_LENGTH = 255;

    private final ChannelBook book;
    private final Switchboard switchboard;
    private final Membership membership;
    private final Nicks nicks;
    private final Conduct conduct;
    private final Limits limits;

    Changes(
            ChannelBook book,
            Switchboard switchboard,
            Membership membership,
            Nicks nicks,
            Conduct conduct,
            Limits limits) {
        this.book = book;
        this.switchboard = switchboard;
        this.membership = membership;
        this.nicks = nicks;
        this.conduct = conduct;
        this.limits = limits;
    }

    void topic(Chatter chatter, IrcLine line) {
        String name = chatter.require(line.parameter(0)).name();
        String topic = line.parameter(1);
        if (topic.length() > TOPIC_LENGTH) {
            throw Refusal.invalid("A topic may have " + TOPIC_LENGTH + " characters.");
        }
        conduct.requireVoice(chatter, name);
        ChatChannel changed = book.edit(chatter.game, name, channel -> {
            if (channel.setup().has('t')) {
                channel.requireOperator(chatter.user());
            }
            return channel.with(channel.setup().withTopic(topic));
        });
        announce(
                chatter,
                name,
                List.of(),
                changed.setup(),
                chatter.user().does("TOPIC", name).saying(topic));
    }

    void modes(Chatter chatter, IrcLine line) {
        String name = chatter.require(line.parameter(0)).name();
        List<ModeChange> changes = ModeChange.parse(line);
        if (changes.isEmpty()) {
            throw new Denial(472, line.parameter(1), "There is no such mode.");
        }
        ChatChannel changed = book.edit(chatter.game, name, channel -> {
            channel.requireOperator(chatter.user());
            ChatChannel result = channel;
            for (ModeChange change : changes) {
                result = change.applyTo(result);
            }
            return result;
        });
        List<Member> members = changes.stream()
                .filter(change -> change.letter() == 'o' || change.letter() == 'v')
                .map(change -> changed.named(change.argument()))
                .toList();
        String[] words = Stream.concat(Stream.of(name), ModeChange.words(changes).stream())
                .toArray(String[]::new);
        announce(chatter, name, members, changed.setup(), chatter.user().does("MODE", words));
    }

    void kick(Chatter chatter, IrcLine line) {
        String name = chatter.require(line.parameter(0)).name();
        ChatChannel channel = book.find(chatter.game, name).orElseThrow(() -> Denial.notIn(name));
        channel.requireOperator(chatter.user());
        User target = channel.named(line.parameter(1)).user();
        String reason = conduct.muted(chatter) ? "" : Names.cut(line.parameter(2), TOPIC_LENGTH);
        membership.kick(
                target, name, chatter.user().does("KICK", name, target.nick()).saying(reason));
    }

    void invite(Chatter chatter, IrcLine line) {
        String name = chatter.require(line.parameter(1)).name();
        User target = nicks.find(chatter.game, line.parameter(0))
                .orElseThrow(() -> Denial.noSuchNick(line.parameter(0)))
                .user();
        book.edit(chatter.game, name, channel -> {
            if (channel.setup().has('i')) {
                channel.requireOperator(chatter.user());
            }
            return channel.require(chatter.user()).operator()
                    ? channel.with(channel.setup().inviting(target))
                    : channel;
        });
        switchboard.whisper(
                chatter, target, IrcLine.of("INVITE", target.nick()).saying(name), conduct.blockedBy(chatter));
    }

    /** An operator may set another member's. */
    void memberKeys(Chatter chatter, IrcLine line) {
        String name = chatter.require(line.parameter(0)).name();
        Pairs pairs = Keys.bounded(Pairs.parse(line.parameter(2)), chatter.habits());
        Member changed = book.edit(chatter.game, name, channel -> {
                    if (!Names.same(line.parameter(1), chatter.nick())) {
                        channel.requireOperator(chatter.user());
                    }
                    Member member = channel.named(line.parameter(1));
                    return channel.with(member.withKeys(Keys.merge(member.keys(), pairs, limits)));
                })
                .named(line.parameter(1));
        announce(
                chatter,
                name,
                List.of(changed),
                null,
                Keys.broadcast(pairs, 702, name, name, changed.user().nick(), "BCAST"));
    }

    void channelKeys(Chatter chatter, IrcLine line) {
        String name = chatter.require(line.parameter(0)).name();
        Pairs pairs = Pairs.parse(line.parameter(1));
        ChatChannel changed = book.edit(chatter.game, name, channel -> {
            if (Names.official(name)) {
                channel.requireOperator(chatter.user());
            }
            return channel.with(
                    channel.setup().withKeys(Keys.merge(channel.setup().keys(), pairs, limits)));
        });
        announce(chatter, name, List.of(), changed.setup(), Keys.broadcast(pairs, 704, name, name, "BCAST"));
    }

    void userKeys(Chatter chatter, IrcLine line) {
        Map<String, String> keys = Keys.merge(chatter.keys, Pairs.parse(line.parameter(0)), limits);
        if (nicks.claim(chatter, chatter.user(), keys)) {
            chatter.keys = keys;
        }
    }

    private void announce(
            Chatter chatter, String channel, List<Member> members, @Nullable Setup setup, @Nullable IrcLine line) {
        switchboard.announce(chatter.game, List.of(Notice.changed(channel, members, setup, line)));
    }
}
