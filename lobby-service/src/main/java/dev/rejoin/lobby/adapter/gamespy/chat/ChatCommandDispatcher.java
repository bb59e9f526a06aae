package dev.rejoin.lobby.adapter.gamespy.chat;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.ChatQuirks;
import dev.rejoin.contracts.game.WellKnownPort;
import dev.rejoin.platform.net.RefusedRequests;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.springframework.stereotype.Component;

/** What a user who has a nick may ask. */
@Component
class ChatCommandDispatcher {
    private static final int COMMAND_LENGTH = 16;

    private final Map<String, Command> commands = new HashMap<>();
    private final ChatPolicy chatPolicy;
    private final ChatIdentityResolver identities;
    private final RefusedRequests refused;

    private record Command(int parameters, BiConsumer<ChatConnection, IrcLine> action) {}

    ChatCommandDispatcher(
            JoinPartCommands partCommands,
            ChannelCommands channelCommands,
            QueryCommands queryCommands,
            MessageCommands messageCommands,
            ChatPolicy chatPolicy,
            ChatIdentityResolver identities,
            RefusedRequests refused) {
        this.chatPolicy = chatPolicy;
        this.identities = identities;
        this.refused = refused;
        add(
                "JOIN",
                1,
                (chatConnection, line) ->
                        join(partCommands, chatConnection, line.parameter(0).strip(), line.parameter(1)));
        add(
                "PART",
                1,
                (chatConnection, line) -> partCommands.part(
                        chatConnection, chatConnection.require(line.parameter(0).strip())));
        add(
                "NICK",
                1,
                (chatConnection, line) ->
                        rename(partCommands, chatConnection, line.parameter(0).strip()));
        List.of("PRIVMSG", "NOTICE", "UTM", "ATM").forEach(name -> add(name, 2, messageCommands::relay));
        // Games send these and read no answer. Peer also tells that a player is away by their flags.
        List.of("AWAY", "SETGROUP").forEach(name -> add(name, 0, (chatConnection, line) -> {}));
        add("KICK", 2, counted(channelCommands::kick));
        add("INVITE", 2, counted(channelCommands::invite));
        add("SETCKEY", 3, counted(channelCommands::memberKeys));
        add("SETCHANKEY", 2, counted(channelCommands::channelKeys));
        add("SETKEY", 1, counted(channelCommands::userKeys));
        add("GETCKEY", 3, queryCommands::memberKeys);
        add("GETCHANKEY", 2, queryCommands::channelKeys);
        add("GETKEY", 2, queryCommands::userKeys);
        add("NAMES", 0, queryCommands::names);
        add("WHO", 1, queryCommands::who);
        add("WHOIS", 1, queryCommands::whois);
        add(
                "LIST",
                0,
                (chatConnection, line) -> list(queryCommands, chatConnection, line.parameter(0), Integer.MAX_VALUE));
        add(
                "LISTLIMIT",
                1,
                (chatConnection, line) -> list(
                        queryCommands,
                        chatConnection,
                        line.parameter(1),
                        line.parameter(0).matches("[0-9]{1,9}")
                                ? Integer.parseInt(line.parameter(0))
                                : Integer.MAX_VALUE));
        add("TOPIC", 1, (chatConnection, line) -> {
            if (line.size() == 1) {
                queryCommands.topic(chatConnection, line);
            } else {
                counted(channelCommands::topic).accept(chatConnection, line);
            }
        });
        add("MODE", 1, (chatConnection, line) -> {
            if (!line.parameter(0).startsWith("#")) {
                userMode(chatConnection, line);
            } else if (line.size() == 1) {
                queryCommands.modes(chatConnection, line);
            } else if (line.size() == 2 && line.parameter(1).matches("\\+?b")) {
                queryCommands.bans(chatConnection, line);
            } else {
                counted(channelCommands::modes).accept(chatConnection, line);
            }
        });
    }

    void run(ChatConnection chatConnection, IrcLine line) {
        Command command = commands.get(line.command());
        if (command == null) {
            refused.add(
                    WellKnownPort.GAMESPY_CHAT,
                    chatConnection.gamename,
                    "unknown-command",
                    ChatNames.cut(line.command(), COMMAND_LENGTH));
            throw new IrcErrorException(421, line.command(), "There is no such command.");
        }
        if (line.size() < command.parameters()) {
            throw new IrcErrorException(
                    461, line.command(), "This command needs " + command.parameters() + " parameters.");
        }
        command.action().accept(chatConnection, line);
    }

    private void add(String name, int parameters, BiConsumer<ChatConnection, IrcLine> action) {
        commands.put(name, new Command(parameters, action));
    }

    private BiConsumer<ChatConnection, IrcLine> counted(BiConsumer<ChatConnection, IrcLine> action) {
        return (chatConnection, line) -> {
            chatPolicy.countChange(chatConnection);
            action.accept(chatConnection, line);
        };
    }

    /** Some games have their rooms' group ids built in, and the operator must be able to learn them. */
    private void join(JoinPartCommands partCommands, ChatConnection chatConnection, String channel, String password) {
        int group = PeerNames.groupOf(channel);
        if (group != 0 && chatConnection.game.roomOfGroup(group).isEmpty()) {
            refused.add(WellKnownPort.GAMESPY_CHAT, chatConnection.gamename, "unknown-room", "groupId " + group);
        }
        partCommands.join(chatConnection, channel, password);
    }

    /** Once it is connected, a game takes only 433 for a refused nick, and waits a minute after any other. */
    private void rename(JoinPartCommands partCommands, ChatConnection chatConnection, String nick) {
        ChatUser before = chatConnection.user();
        try {
            chatPolicy.countChange(chatConnection);
            ChatQuirks habits = chatConnection.habits();
            ChatNames.requireNick(nick, habits.nickLength());
            if (!habits.nickChanges() || chatPolicy.muted(chatConnection)) {
                throw new IrcErrorException(433, nick, "You cannot change your nick.");
            }
            if (!ChatNames.safeNick(nick, habits).equals(nick) || identities.passesForAnother(chatConnection, nick)) {
                throw new IrcErrorException(433, nick, "This nick cannot be shown to other players.");
            }
            partCommands.rename(chatConnection, nick);
        } catch (IrcErrorException errorException) {
            throw new IrcErrorException(433, nick, requireNonNull(errorException.getMessage()));
        } catch (Refusal refusal) {
            // A failure to tidy up after the change is no refusal of it.
            throw before.equals(chatConnection.user()) ? new IrcErrorException(433, nick, refusal.detail()) : refusal;
        }
    }

    /** A game waits for the end of a list, even of one that is refused. */
    private void list(QueryCommands queryCommands, ChatConnection chatConnection, String mask, int max) {
        try {
            chatPolicy.countChange(chatConnection);
            queryCommands.list(chatConnection, mask, max);
        } finally {
            chatConnection.send(chatConnection.reply(323).saying("End of LIST"));
        }
    }

    /** A game forgets its channels' members as it ends quiet mode, and waits for them. */
    private static void userMode(ChatConnection chatConnection, IrcLine line) {
        if (!ChatNames.same(line.parameter(0), chatConnection.nick())) {
            throw new IrcErrorException(502, line.parameter(0), "You may change only your own modes.");
        }
        switch (line.parameter(1).strip()) {
            case "+q" -> chatConnection.quiet = true;
            case "-q" -> {
                chatConnection.quiet = false;
                chatConnection.channels.values().forEach(localChannel -> localChannel.sendNames(chatConnection));
            }
            default -> chatConnection.send(chatConnection.reply(221, chatConnection.quiet ? "+q" : "+"));
        }
    }
}
