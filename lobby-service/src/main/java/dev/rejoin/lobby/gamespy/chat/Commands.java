package dev.rejoin.lobby.gamespy.chat;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.ChatHabits;
import dev.rejoin.platform.net.Port;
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
class Commands {
    private static final int COMMAND_LENGTH = 16;

    private final Map<String, Command> commands = new HashMap<>();
    private final Conduct conduct;
    private final Identities identities;
    private final RefusedRequests refused;

    private record Command(int parameters, BiConsumer<Chatter, IrcLine> action) {}

    Commands(
            Membership membership,
            Changes changes,
            Questions questions,
            Talk talk,
            Conduct conduct,
            Identities identities,
            RefusedRequests refused) {
        this.conduct = conduct;
        this.identities = identities;
        this.refused = refused;
        add(
                "JOIN",
                1,
                (chatter, line) -> join(membership, chatter, line.parameter(0).strip(), line.parameter(1)));
        add(
                "PART",
                1,
                (chatter, line) -> membership.part(
                        chatter, chatter.require(line.parameter(0).strip())));
        add(
                "NICK",
                1,
                (chatter, line) -> rename(membership, chatter, line.parameter(0).strip()));
        List.of("PRIVMSG", "NOTICE", "UTM", "ATM").forEach(name -> add(name, 2, talk::relay));
        // Games send these and read no answer. Peer also tells that a player is away by their flags.
        List.of("AWAY", "SETGROUP").forEach(name -> add(name, 0, (chatter, line) -> {}));
        add("KICK", 2, counted(changes::kick));
        add("INVITE", 2, counted(changes::invite));
        add("SETCKEY", 3, counted(changes::memberKeys));
        add("SETCHANKEY", 2, counted(changes::channelKeys));
        add("SETKEY", 1, counted(changes::userKeys));
        add("GETCKEY", 3, questions::memberKeys);
        add("GETCHANKEY", 2, questions::channelKeys);
        add("GETKEY", 2, questions::userKeys);
        add("NAMES", 0, questions::names);
        add("WHO", 1, questions::who);
        add("WHOIS", 1, questions::whois);
        add("LIST", 0, (chatter, line) -> list(questions, chatter, line.parameter(0), Integer.MAX_VALUE));
        add(
                "LISTLIMIT",
                1,
                (chatter, line) -> list(
                        questions,
                        chatter,
                        line.parameter(1),
                        line.parameter(0).matches("[0-9]{1,9}")
                                ? Integer.parseInt(line.parameter(0))
                                : Integer.MAX_VALUE));
        add("TOPIC", 1, (chatter, line) -> {
            if (line.size() == 1) {
                questions.topic(chatter, line);
            } else {
                counted(changes::topic).accept(chatter, line);
            }
        });
        add("MODE", 1, (chatter, line) -> {
            if (!line.parameter(0).startsWith("#")) {
                userMode(chatter, line);
            } else if (line.size() == 1) {
                questions.modes(chatter, line);
            } else if (line.size() == 2 && line.parameter(1).matches("\\+?b")) {
                questions.bans(chatter, line);
            } else {
                counted(changes::modes).accept(chatter, line);
            }
        });
    }

    void run(Chatter chatter, IrcLine line) {
        Command command = commands.get(line.command());
        if (command == null) {
            refused.add(
                    Port.GAMESPY_CHAT, chatter.gamename, "unknown-command", Names.cut(line.command(), COMMAND_LENGTH));
            throw new Denial(421, line.command(), "There is no such command.");
        }
        if (line.size() < command.parameters()) {
            throw new Denial(461, line.command(), "This command needs " + command.parameters() + " parameters.");
        }
        command.action().accept(chatter, line);
    }

    private void add(String name, int parameters, BiConsumer<Chatter, IrcLine> action) {
        commands.put(name, new Command(parameters, action));
    }

    private BiConsumer<Chatter, IrcLine> counted(BiConsumer<Chatter, IrcLine> action) {
        return (chatter, line) -> {
            conduct.countChange(chatter);
            action.accept(chatter, line);
        };
    }

    /** Some games have their rooms' group ids built in, and the operator must be able to learn them. */
    private void join(Membership membership, Chatter chatter, String channel, String password) {
        int group = PeerNames.groupOf(channel);
        if (group != 0 && chatter.game.roomOfGroup(group).isEmpty()) {
            refused.add(Port.GAMESPY_CHAT, chatter.gamename, "unknown-room", "groupId " + group);
        }
        membership.join(chatter, channel, password);
    }

    /** Once it is connected, a game takes only 433 for a refused nick, and waits a minute after any other. */
    private void rename(Membership membership, Chatter chatter, String nick) {
        User before = chatter.user();
        try {
            conduct.countChange(chatter);
            ChatHabits habits = chatter.habits();
            Names.requireNick(nick, habits.nickLength());
            if (!habits.nickChanges() || conduct.muted(chatter)) {
                throw new Denial(433, nick, "You cannot change your nick.");
            }
            if (!Names.safeNick(nick, habits).equals(nick) || identities.passesForAnother(chatter, nick)) {
                throw new Denial(433, nick, "This nick cannot be shown to other players.");
            }
            membership.rename(chatter, nick);
        } catch (Denial denial) {
            throw new Denial(433, nick, requireNonNull(denial.getMessage()));
        } catch (Refusal refusal) {
            // A failure to tidy up after the change is no refusal of it.
            throw before.equals(chatter.user()) ? new Denial(433, nick, refusal.detail()) : refusal;
        }
    }

    /** A game waits for the end of a list, even of one that is refused. */
    private void list(Questions questions, Chatter chatter, String mask, int max) {
        try {
            conduct.countChange(chatter);
            questions.list(chatter, mask, max);
        } finally {
            chatter.send(chatter.reply(323).saying("End of LIST"));
        }
    }

    /** A game forgets its channels' members as it ends quiet mode, and waits for them. */
    private static void userMode(Chatter chatter, IrcLine line) {
        if (!Names.same(line.parameter(0), chatter.nick())) {
            throw new Denial(502, line.parameter(0), "You may change only your own modes.");
        }
        switch (line.parameter(1).strip()) {
            case "+q" -> chatter.quiet = true;
            case "-q" -> {
                chatter.quiet = false;
                chatter.channels.values().forEach(audience -> audience.sendNames(chatter));
            }
            default -> chatter.send(chatter.reply(221, chatter.quiet ? "+q" : "+"));
        }
    }
}
