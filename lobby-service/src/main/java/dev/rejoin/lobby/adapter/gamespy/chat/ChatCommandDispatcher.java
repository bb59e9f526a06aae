package dev.rejoin.lobby.adapter.gamespy.chat;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.ChatQuirks;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.state.RefusedRequests;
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
    private final JoinPartCommands joinPart;
    private final QueryCommands queryCommands;
    private final ChatPolicy policy;
    private final ChatIdentityResolver identities;
    private final RefusedRequests refused;

    private record Command(int parameters, BiConsumer<ChatConnection, IrcLine> action) {}

    ChatCommandDispatcher(
            JoinPartCommands joinPart,
            ChannelCommands channelCommands,
            QueryCommands queryCommands,
            MessageCommands messageCommands,
            ChatPolicy policy,
            ChatIdentityResolver identities,
            RefusedRequests refused) {
        this.joinPart = joinPart;
        this.queryCommands = queryCommands;
        this.policy = policy;
        this.identities = identities;
        this.refused = refused;
        add("JOIN", 1, this::join);
        add("PART", 1, this::part);
        add("NICK", 1, this::rename);
        List.of("PRIVMSG", "NOTICE", "UTM", "ATM").forEach(name -> add(name, 2, messageCommands::relay));
        // Games send these and read no answer. Peer also tells that a player is away by their flags.
        List.of("AWAY", "SETGROUP").forEach(name -> add(name, 0, (connection, line) -> {}));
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
        add("LIST", 0, (connection, line) -> list(connection, line.parameter(0), ""));
        add("LISTLIMIT", 1, (connection, line) -> list(connection, line.parameter(1), line.parameter(0)));
        add("TOPIC", 1, (connection, line) -> {
            if (line.size() == 1) {
                queryCommands.topic(connection, line);
            } else {
                counted(channelCommands::topic).accept(connection, line);
            }
        });
        add("MODE", 1, (connection, line) -> {
            if (!line.parameter(0).startsWith("#")) {
                userMode(connection, line);
            } else if (line.size() == 1) {
                queryCommands.modes(connection, line);
            } else if (line.size() == 2 && line.parameter(1).matches("\\+?b")) {
                queryCommands.bans(connection, line);
            } else {
                counted(channelCommands::modes).accept(connection, line);
            }
        });
    }

    void run(ChatConnection connection, IrcLine line) {
        Command command = commands.get(line.command());
        if (command == null) {
            refused.add(
                    WellKnownPort.GAMESPY_CHAT,
                    connection.gamename,
                    "unknown-command",
                    ChatNames.cut(line.command(), COMMAND_LENGTH));
            throw new IrcErrorException(421, line.command(), "There is no such command.");
        }
        if (line.size() < command.parameters()) {
            throw new IrcErrorException(
                    461, line.command(), "This command needs " + command.parameters() + " parameters.");
        }
        command.action().accept(connection, line);
    }

    private void add(String name, int parameters, BiConsumer<ChatConnection, IrcLine> action) {
        commands.put(name, new Command(parameters, action));
    }

    private BiConsumer<ChatConnection, IrcLine> counted(BiConsumer<ChatConnection, IrcLine> action) {
        return (connection, line) -> {
            policy.countChange(connection);
            action.accept(connection, line);
        };
    }

    /** Some games have their rooms' group ids built in, and the operator must be able to learn them. */
    private void join(ChatConnection connection, IrcLine line) {
        String channel = line.parameter(0).strip();
        int group = PeerNames.groupOf(channel);
        if (group != 0 && connection.game.roomOfGroup(group).isEmpty()) {
            refused.add(WellKnownPort.GAMESPY_CHAT, connection.gamename, "unknown-room", "groupId " + group);
        }
        joinPart.join(connection, channel, line.parameter(1));
    }

    private void part(ChatConnection connection, IrcLine line) {
        joinPart.part(connection, connection.require(line.parameter(0).strip()));
    }

    /** Once it is connected, a game takes only 433 for a refused nick, and waits a minute after any other. */
    private void rename(ChatConnection connection, IrcLine line) {
        String nick = line.parameter(0).strip();
        ChatUser before = connection.user();
        try {
            policy.countChange(connection);
            ChatQuirks quirks = connection.quirks();
            ChatNames.requireNick(nick, quirks.nickLength());
            if (!quirks.nickChanges() || policy.muted(connection)) {
                throw new IrcErrorException(433, nick, "You cannot change your nick.");
            }
            if (!ChatNames.safeNick(nick, quirks).equals(nick) || identities.impersonates(connection, nick)) {
                throw new IrcErrorException(433, nick, "This nick cannot be shown to other players.");
            }
            joinPart.rename(connection, nick);
        } catch (IrcErrorException error) {
            throw new IrcErrorException(433, nick, requireNonNull(error.getMessage()));
        } catch (Refusal refusal) {
            // A failure to clean up after the change is no refusal of it.
            throw before.equals(connection.user()) ? new IrcErrorException(433, nick, refusal.detail()) : refusal;
        }
    }

    /** A game waits for the end of a list, even of one that is refused. */
    private void list(ChatConnection connection, String mask, String max) {
        try {
            policy.countChange(connection);
            queryCommands.list(connection, mask, max.matches("[0-9]{1,9}") ? Integer.parseInt(max) : Integer.MAX_VALUE);
        } finally {
            connection.send(connection.reply(323).saying("End of LIST"));
        }
    }

    /** A game forgets its channels' members as it ends quiet mode, and waits for them. */
    private static void userMode(ChatConnection connection, IrcLine line) {
        if (!ChatNames.same(line.parameter(0), connection.nick())) {
            throw new IrcErrorException(502, line.parameter(0), "You may change only your own modes.");
        }
        switch (line.parameter(1).strip()) {
            case "+q" -> connection.quiet = true;
            case "-q" -> {
                connection.quiet = false;
                connection.channels.values().forEach(localChannel -> localChannel.sendNames(connection));
            }
            default -> connection.send(connection.reply(221, connection.quiet ? "+q" : "+"));
        }
    }
}
