package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The commands that only read. A game waits for an answer's last line, so that comes even if there is nothing to tell. */
@Component
class QueryCommands {
    private static final int MAX_LISTED_CHANNELS = 500;

    private final NickRegistry nicks;
    private final ChannelStore book;

    QueryCommands(NickRegistry nicks, ChannelStore book) {
        this.nicks = nicks;
        this.book = book;
    }

    void memberKeys(ChatConnection chatConnection, IrcLine line) {
        String channel = line.parameter(0);
        String nick = line.parameter(1);
        String cookie = cookie(line, 2);
        List<ChannelMember> members = nick.equals("*")
                ? members(chatConnection, channel)
                : chatConnection.in(channel).flatMap(localChannel -> localChannel.named(nick)).stream()
                        .toList();
        answer(
                chatConnection,
                members.stream()
                        .map(member -> chatConnection
                                .reply(702, channel, member.user().nick(), cookie)
                                .saying(ChatKeyRules.read(member.user(), member.keys(), line.parameter(4)))),
                chatConnection.reply(703, channel, cookie).saying("End of GETCKEY"));
    }

    void channelKeys(ChatConnection chatConnection, IrcLine line) {
        Map<String, String> keys = chatConnection
                .in(line.parameter(0))
                .map(LocalChannel::setup)
                .or(() -> book.find(chatConnection.game, line.parameter(0))
                        .filter(QueryCommands::open)
                        .map(ChatChannel::setup))
                .map(ChannelSettings::keys)
                .orElse(Map.of());
        chatConnection.send(chatConnection
                .reply(704, line.parameter(0), cookie(line, 1))
                .saying(ChatKeyRules.read(keys, line.parameter(3))));
    }

    void userKeys(ChatConnection chatConnection, IrcLine line) {
        String target = line.parameter(0);
        String cookie = cookie(line, 1);
        String asked = line.parameter(3);
        if (!target.startsWith("#")) {
            String values = find(chatConnection, target)
                    .map(holder -> ChatKeyRules.read(holder.user(), holder.keys(), asked))
                    .orElseGet(() -> ChatKeyRules.read(Map.of(), asked));
            chatConnection.send(chatConnection.reply(700, target, cookie).saying(values));
            return;
        }
        List<ChatUser> users = members(chatConnection, target).stream()
                .map(ChannelMember::user)
                .toList();
        Map<String, NickRegistry.Holder> holders =
                nicks.findAll(chatConnection.game, users.stream().map(ChatUser::nick));
        answer(
                chatConnection,
                users.stream()
                        .map(user -> holders.getOrDefault(user.id(), new NickRegistry.Holder(user, Map.of(), null)))
                        .map(holder -> chatConnection
                                .reply(700, holder.user().nick(), cookie)
                                .saying(ChatKeyRules.read(holder.user(), holder.keys(), asked))),
                chatConnection.reply(701, target, cookie).saying("End of GETKEY"));
    }

    void names(ChatConnection chatConnection, IrcLine line) {
        chatConnection
                .in(line.parameter(0))
                .ifPresentOrElse(
                        localChannel -> localChannel.sendNames(chatConnection),
                        () -> chatConnection.send(
                                chatConnection.reply(366, line.parameter(0)).saying("End of NAMES list")));
    }

    void topic(ChatConnection chatConnection, IrcLine line) {
        String topic = setup(chatConnection, line.parameter(0)).topic();
        chatConnection.send(chatConnection
                .reply(topic.isEmpty() ? 331 : 332, line.parameter(0))
                .saying(topic.isEmpty() ? "No topic is set" : topic));
    }

    /** The password is not shown. */
    void modes(ChatConnection chatConnection, IrcLine line) {
        String name = line.parameter(0);
        ChannelSettings channelSettings = setup(chatConnection, name);
        chatConnection.send(
                channelSettings.limit() == 0
                        ? chatConnection.reply(324, name, "+" + channelSettings.flags())
                        : chatConnection.reply(
                                324,
                                name,
                                "+" + channelSettings.flags() + "l",
                                Integer.toString(channelSettings.limit())));
    }

    void bans(ChatConnection chatConnection, IrcLine line) {
        String name = line.parameter(0);
        answer(
                chatConnection,
                setup(chatConnection, name).bans().stream().map(mask -> chatConnection.reply(367, name, mask)),
                chatConnection.reply(368, name).saying("End of ban list"));
    }

    void who(ChatConnection chatConnection, IrcLine line) {
        String target = line.parameter(0);
        Stream<IrcLine> lines = target.startsWith("#")
                ? members(chatConnection, target).stream()
                        .map(member -> who(chatConnection, target, member.user(), member.mark()))
                : find(chatConnection, target).stream().map(holder -> who(chatConnection, "*", holder.user(), ""));
        answer(chatConnection, lines, chatConnection.reply(315, target).saying("End of WHO list"));
    }

    void whois(ChatConnection chatConnection, IrcLine line) {
        String nick = line.parameter(0);
        chatConnection.send(find(chatConnection, nick)
                .map(NickRegistry.Holder::user)
                .map(user -> chatConnection
                        .reply(311, user.nick(), user.name(), user.host(), "*")
                        .saying(user.nick()))
                .orElseGet(() -> IrcErrorException.noSuchNick(nick).to(chatConnection.nick())));
        chatConnection.send(chatConnection.reply(318, nick).saying("End of WHOIS list"));
    }

    /** All but the last line. */
    void list(ChatConnection chatConnection, String given, int max) {
        String mask = given.isEmpty() ? "*" : ChatNames.cut(given, ChatNames.CHANNEL_LENGTH);
        Stream<IrcLine> lines = book.all(chatConnection.game)
                .filter(channel -> !hidden(channel) && ChatNames.matches(mask, channel.name()))
                .limit(Math.min(max, MAX_LISTED_CHANNELS))
                .map(channel -> chatConnection
                        .reply(
                                322,
                                channel.name(),
                                Integer.toString(channel.members().size()))
                        .saying(channel.setup().topic()));
        chatConnection.send(
                Stream.concat(Stream.of(chatConnection.reply(321, "Channel").saying("Users Name")), lines)
                        .toList());
    }

    private ChannelSettings setup(ChatConnection chatConnection, String name) {
        return chatConnection
                .in(name)
                .map(LocalChannel::setup)
                .or(() -> book.find(chatConnection.game, name)
                        .filter(channel -> !hidden(channel))
                        .map(ChatChannel::setup))
                .orElseThrow(() -> new IrcErrorException(403, name, "There is no such channel."));
    }

    /** A player who uses the HTTP API is known only in their room. */
    private Optional<NickRegistry.Holder> find(ChatConnection chatConnection, String nick) {
        return nicks.find(chatConnection.game, nick)
                .map(holder -> new NickRegistry.Holder(chatConnection.view(holder.user()), holder.keys(), null))
                .or(() -> chatConnection.channels.values().stream()
                        .flatMap(localChannel -> localChannel.named(nick).stream())
                        .findFirst()
                        .map(member -> new NickRegistry.Holder(member.user(), Map.of(), null)));
    }

    /** Anyone could join it, and so may read its keys without that, as games do to show a match before entering. */
    private static boolean open(ChatChannel channel) {
        ChannelSettings channelSettings = channel.setup();
        return !hidden(channel)
                && !channelSettings.has('i')
                && channelSettings.password().isEmpty()
                && channelSettings.bans().isEmpty();
    }

    private static boolean hidden(ChatChannel channel) {
        return channel.setup().has('s') || channel.setup().has('p');
    }

    private static String cookie(IrcLine line, int index) {
        // With this cookie, the answer would pass for a broadcast.
        return line.parameter(index).equals("BCAST")
                ? "*"
                : ChatNames.cut(line.parameter(index), ChatNames.CHANNEL_LENGTH);
    }

    private static List<ChannelMember> members(ChatConnection chatConnection, String channel) {
        return chatConnection.in(channel).map(LocalChannel::members).orElse(List.of());
    }

    private static IrcLine who(ChatConnection chatConnection, String channel, ChatUser user, String mark) {
        return chatConnection
                .reply(352, channel, user.name(), user.host(), IrcLine.SERVER, user.nick(), "H" + mark)
                .saying("0 " + user.nick());
    }

    private static void answer(ChatConnection chatConnection, Stream<IrcLine> lines, IrcLine last) {
        chatConnection.send(Stream.concat(lines, Stream.of(last)).toList());
    }
}
