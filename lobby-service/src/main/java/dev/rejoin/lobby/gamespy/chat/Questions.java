package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The commands that only read. A game waits for an answer's last line, so that comes even if there is nothing to tell. */
@Component
class Questions {
    private static final int MAX_LISTED_CHANNELS = 500;

    private final Nicks nicks;
    private final ChannelBook book;

    Questions(Nicks nicks, ChannelBook book) {
        this.nicks = nicks;
        this.book = book;
    }

    void memberKeys(Chatter chatter, IrcLine line) {
        String channel = line.parameter(0);
        String nick = line.parameter(1);
        String cookie = cookie(line, 2);
        List<Member> members = nick.equals("*")
                ? members(chatter, channel)
                : chatter.in(channel).flatMap(audience -> audience.named(nick)).stream()
                        .toList();
        answer(
                chatter,
                members.stream()
                        .map(member -> chatter.reply(702, channel, member.user().nick(), cookie)
                                .saying(Keys.read(member.user(), member.keys(), line.parameter(4)))),
                chatter.reply(703, channel, cookie).saying("End of GETCKEY"));
    }

    void channelKeys(Chatter chatter, IrcLine line) {
        Map<String, String> keys = chatter.in(line.parameter(0))
                .map(Audience::setup)
                .or(() -> book.find(chatter.game, line.parameter(0))
                        .filter(Questions::open)
                        .map(ChatChannel::setup))
                .map(Setup::keys)
                .orElse(Map.of());
        chatter.send(chatter.reply(704, line.parameter(0), cookie(line, 1)).saying(Keys.read(keys, line.parameter(3))));
    }

    void userKeys(Chatter chatter, IrcLine line) {
        String target = line.parameter(0);
        String cookie = cookie(line, 1);
        String asked = line.parameter(3);
        if (!target.startsWith("#")) {
            String values = find(chatter, target)
                    .map(holder -> Keys.read(holder.user(), holder.keys(), asked))
                    .orElseGet(() -> Keys.read(Map.of(), asked));
            chatter.send(chatter.reply(700, target, cookie).saying(values));
            return;
        }
        List<User> users = members(chatter, target).stream().map(Member::user).toList();
        Map<String, Nicks.Holder> holders =
                nicks.findAll(chatter.game, users.stream().map(User::nick));
        answer(
                chatter,
                users.stream()
                        .map(user -> holders.getOrDefault(user.id(), new Nicks.Holder(user, Map.of(), null)))
                        .map(holder -> chatter.reply(700, holder.user().nick(), cookie)
                                .saying(Keys.read(holder.user(), holder.keys(), asked))),
                chatter.reply(701, target, cookie).saying("End of GETKEY"));
    }

    void names(Chatter chatter, IrcLine line) {
        chatter.in(line.parameter(0))
                .ifPresentOrElse(
                        audience -> audience.sendNames(chatter),
                        () -> chatter.send(chatter.reply(366, line.parameter(0)).saying("End of NAMES list")));
    }

    void topic(Chatter chatter, IrcLine line) {
        String topic = setup(chatter, line.parameter(0)).topic();
        chatter.send(chatter.reply(topic.isEmpty() ? 331 : 332, line.parameter(0))
                .saying(topic.isEmpty() ? "No topic is set" : topic));
    }

    /** The password is not shown. */
    void modes(Chatter chatter, IrcLine line) {
        String name = line.parameter(0);
        Setup setup = setup(chatter, name);
        chatter.send(
                setup.limit() == 0
                        ? chatter.reply(324, name, "+" + setup.flags())
                        : chatter.reply(324, name, "+" + setup.flags() + "l", Integer.toString(setup.limit())));
    }

    void bans(Chatter chatter, IrcLine line) {
        String name = line.parameter(0);
        answer(
                chatter,
                setup(chatter, name).bans().stream().map(mask -> chatter.reply(367, name, mask)),
                chatter.reply(368, name).saying("End of ban list"));
    }

    void who(Chatter chatter, IrcLine line) {
        String target = line.parameter(0);
        Stream<IrcLine> lines = target.startsWith("#")
                ? members(chatter, target).stream().map(member -> who(chatter, target, member.user(), member.mark()))
                : find(chatter, target).stream().map(holder -> who(chatter, "*", holder.user(), ""));
        answer(chatter, lines, chatter.reply(315, target).saying("End of WHO list"));
    }

    void whois(Chatter chatter, IrcLine line) {
        String nick = line.parameter(0);
        chatter.send(find(chatter, nick)
                .map(Nicks.Holder::user)
                .map(user -> chatter.reply(311, user.nick(), user.name(), user.host(), "*")
                        .saying(user.nick()))
                .orElseGet(() -> Denial.noSuchNick(nick).to(chatter.nick())));
        chatter.send(chatter.reply(318, nick).saying("End of WHOIS list"));
    }

    /** All but the last line. */
    void list(Chatter chatter, String given, int max) {
        String mask = given.isEmpty() ? "*" : Names.cut(given, Names.CHANNEL_LENGTH);
        Stream<IrcLine> lines = book.all(chatter.game)
                .filter(channel -> !hidden(channel) && Names.matches(mask, channel.name()))
                .limit(Math.min(max, MAX_LISTED_CHANNELS))
                .map(channel -> chatter.reply(
                                322,
                                channel.name(),
                                Integer.toString(channel.members().size()))
                        .saying(channel.setup().topic()));
        chatter.send(Stream.concat(Stream.of(chatter.reply(321, "Channel").saying("Users Name")), lines)
                .toList());
    }

    private Setup setup(Chatter chatter, String name) {
        return chatter.in(name)
                .map(Audience::setup)
                .or(() -> book.find(chatter.game, name)
                        .filter(channel -> !hidden(channel))
                        .map(ChatChannel::setup))
                .orElseThrow(() -> new Denial(403, name, "There is no such channel."));
    }

    /** A player who uses the HTTP API is known only in their room. */
    private Optional<Nicks.Holder> find(Chatter chatter, String nick) {
        return nicks.find(chatter.game, nick)
                .map(holder -> new Nicks.Holder(chatter.view(holder.user()), holder.keys(), null))
                .or(() -> chatter.channels.values().stream()
                        .flatMap(audience -> audience.named(nick).stream())
                        .findFirst()
                        .map(member -> new Nicks.Holder(member.user(), Map.of(), null)));
    }

    /** Anyone could join it, and so may read its keys without that, as games do to show a match before entering. */
    private static boolean open(ChatChannel channel) {
        Setup setup = channel.setup();
        return !hidden(channel)
                && !setup.has('i')
                && setup.password().isEmpty()
                && setup.bans().isEmpty();
    }

    private static boolean hidden(ChatChannel channel) {
        return channel.setup().has('s') || channel.setup().has('p');
    }

    private static String cookie(IrcLine line, int index) {
        // With this cookie, the answer would pass for a broadcast.
        return line.parameter(index).equals("BCAST") ? "*" : Names.cut(line.parameter(index), Names.CHANNEL_LENGTH);
    }

    private static List<Member> members(Chatter chatter, String channel) {
        return chatter.in(channel).map(Audience::members).orElse(List.of());
    }

    private static IrcLine who(Chatter chatter, String channel, User user, String mark) {
        return chatter.reply(352, channel, user.name(), user.host(), IrcLine.SERVER, user.nick(), "H" + mark)
                .saying("0 " + user.nick());
    }

    private static void answer(Chatter chatter, Stream<IrcLine> lines, IrcLine last) {
        chatter.send(Stream.concat(lines, Stream.of(last)).toList());
    }
}
