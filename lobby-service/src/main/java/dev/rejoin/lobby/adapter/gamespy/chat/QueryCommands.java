package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.lobby.filter.LikePattern;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The commands that only read. A game waits for an answer's last line, so that comes even if there is nothing to tell. */
@Component
class QueryCommands {
    private static final int MAX_LISTED_CHANNELS = 500;

    private final NickRegistry nicks;
    private final ChannelStore channelStore;

    QueryCommands(NickRegistry nicks, ChannelStore channelStore) {
        this.nicks = nicks;
        this.channelStore = channelStore;
    }

    void memberKeys(ChatConnection connection, IrcLine line) {
        String channel = line.parameter(0);
        String nick = line.parameter(1);
        String cookie = cookie(line, 2);
        List<ChannelMember> members = nick.equals("*")
                ? members(connection, channel)
                : connection.in(channel).flatMap(localChannel -> localChannel.named(nick)).stream()
                        .toList();
        answer(
                connection,
                members.stream()
                        .map(member -> connection
                                .reply(702, channel, member.user().nick(), cookie)
                                .saying(ChatKeyRules.read(member.user(), member.keys(), line.parameter(4)))),
                connection.reply(703, channel, cookie).saying("End of GETCKEY"));
    }

    void channelKeys(ChatConnection connection, IrcLine line) {
        Map<String, String> keys = settings(connection, line.parameter(0), ChannelSettings::isOpen)
                .map(ChannelSettings::keys)
                .orElse(Map.of());
        connection.send(connection
                .reply(704, line.parameter(0), cookie(line, 1))
                .saying(ChatKeyRules.read(keys, line.parameter(3))));
    }

    void userKeys(ChatConnection connection, IrcLine line) {
        String target = line.parameter(0);
        String cookie = cookie(line, 1);
        String asked = line.parameter(3);
        if (!target.startsWith("#")) {
            String values = find(connection, target)
                    .map(found -> ChatKeyRules.read(found.user(), found.keys(), asked))
                    .orElseGet(() -> ChatKeyRules.read(Map.of(), asked));
            connection.send(connection.reply(700, target, cookie).saying(values));
            return;
        }
        List<ChatUser> users =
                members(connection, target).stream().map(ChannelMember::user).toList();
        Map<String, Map<String, String>> keys =
                nicks.keysOf(connection.game, users.stream().map(ChatUser::nick));
        answer(
                connection,
                users.stream()
                        .map(user -> connection
                                .reply(700, user.nick(), cookie)
                                .saying(ChatKeyRules.read(user, keys.getOrDefault(user.id(), Map.of()), asked))),
                connection.reply(701, target, cookie).saying("End of GETKEY"));
    }

    void names(ChatConnection connection, IrcLine line) {
        connection
                .in(line.parameter(0))
                .ifPresentOrElse(
                        localChannel -> localChannel.sendNames(connection),
                        () -> connection.send(
                                connection.reply(366, line.parameter(0)).saying("End of NAMES list")));
    }

    void topic(ChatConnection connection, IrcLine line) {
        String topic = settings(connection, line.parameter(0)).topic();
        connection.send(connection
                .reply(topic.isEmpty() ? 331 : 332, line.parameter(0))
                .saying(topic.isEmpty() ? "No topic is set" : topic));
    }

    /** The password is not shown. */
    void modes(ChatConnection connection, IrcLine line) {
        String name = line.parameter(0);
        ChannelSettings settings = settings(connection, name);
        connection.send(
                settings.limit() == 0
                        ? connection.reply(324, name, "+" + settings.flags())
                        : connection.reply(
                                324, name, "+" + settings.flags() + "l", Integer.toString(settings.limit())));
    }

    void bans(ChatConnection connection, IrcLine line) {
        String name = line.parameter(0);
        answer(
                connection,
                settings(connection, name).bans().stream().map(mask -> connection.reply(367, name, mask)),
                connection.reply(368, name).saying("End of ban list"));
    }

    void who(ChatConnection connection, IrcLine line) {
        String target = line.parameter(0);
        Stream<IrcLine> lines = target.startsWith("#")
                ? members(connection, target).stream()
                        .map(member -> who(connection, target, member.user(), member.prefix()))
                : find(connection, target).stream().map(found -> who(connection, "*", found.user(), ""));
        answer(connection, lines, connection.reply(315, target).saying("End of WHO list"));
    }

    void whois(ChatConnection connection, IrcLine line) {
        String nick = line.parameter(0);
        connection.send(find(connection, nick)
                .map(ChannelMember::user)
                .map(user -> connection
                        .reply(311, user.nick(), user.name(), user.host(), "*")
                        .saying(user.nick()))
                .orElseGet(() -> IrcErrorException.noSuchNick(nick).to(connection.nick())));
        connection.send(connection.reply(318, nick).saying("End of WHOIS list"));
    }

    /** All but the last line. */
    void list(ChatConnection connection, String given, int max) {
        LikePattern mask = ChatNames.mask(given.isEmpty() ? "*" : ChatNames.cut(given, ChatNames.CHANNEL_LENGTH));
        Stream<IrcLine> lines = channelStore
                .all(connection.game)
                .filter(channel -> !channel.settings().isHidden() && mask.matches(channel.name()))
                .limit(Math.min(max, MAX_LISTED_CHANNELS))
                .map(channel -> connection
                        .reply(
                                322,
                                channel.name(),
                                Integer.toString(channel.members().size()))
                        .saying(channel.settings().topic()));
        connection.send(Stream.concat(Stream.of(connection.reply(321, "Channel").saying("Users Name")), lines)
                .toList());
    }

    private ChannelSettings settings(ChatConnection connection, String name) {
        return settings(connection, name, found -> !found.isHidden())
                .orElseThrow(() -> new IrcErrorException(403, name, "There is no such channel."));
    }

    private Optional<ChannelSettings> settings(
            ChatConnection connection, String name, Predicate<ChannelSettings> shownToOutsiders) {
        return connection
                .in(name)
                .map(LocalChannel::settings)
                .or(() -> channelStore
                        .find(connection.game, name)
                        .map(ChatChannel::settings)
                        .filter(shownToOutsiders));
    }

    /** A player who uses the HTTP API is known only in their room. */
    private Optional<ChannelMember> find(ChatConnection connection, String nick) {
        return nicks.find(connection.game, nick)
                .map(holder -> ChannelMember.of(connection.view(holder.user()), holder.keys()))
                .or(() -> connection.channels.values().stream()
                        .flatMap(localChannel -> localChannel.named(nick).stream())
                        .findFirst()
                        .map(member -> member.withKeys(Map.of())));
    }

    private static String cookie(IrcLine line, int index) {
        // With this cookie, the answer would pass for a broadcast.
        return line.parameter(index).equals("BCAST")
                ? "*"
                : ChatNames.cut(line.parameter(index), ChatNames.CHANNEL_LENGTH);
    }

    private static List<ChannelMember> members(ChatConnection connection, String channel) {
        return connection.in(channel).map(LocalChannel::members).orElse(List.of());
    }

    private static IrcLine who(ChatConnection connection, String channel, ChatUser user, String mark) {
        return connection
                .reply(352, channel, user.name(), user.host(), IrcLine.SERVER, user.nick(), "H" + mark)
                .saying("0 " + user.nick());
    }

    private static void answer(ChatConnection connection, Stream<IrcLine> lines, IrcLine last) {
        connection.send(Stream.concat(lines, Stream.of(last)).toList());
    }
}
