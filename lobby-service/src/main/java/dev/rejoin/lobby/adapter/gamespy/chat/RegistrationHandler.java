package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.gamespy.ChatLogins;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A connection's way from the cipher to a nick. */
final class RegistrationHandler {
    private static final int MAX_TRIES = 10;

    /** Underground answers a taken nick with another number in front, and never changes the end. */
    private static final int MAX_REFUSALS_OF_AN_ENDING = 2;

    private final ChatConnection connection;
    private final NickRegistry nicks;
    private final ChatPolicy policy;
    private final ChatIdentityResolver identities;
    private String userName = "";
    private String nick = "";
    private String loginNick = "";
    private String refusedEnding = "";
    private int refusals;

    RegistrationHandler(
            ChatConnection connection, NickRegistry nicks, ChatPolicy policy, ChatIdentityResolver identities) {
        this.connection = connection;
        this.nicks = nicks;
        this.policy = policy;
        this.identities = identities;
    }

    ChatConnection connection() {
        return connection;
    }

    void run(IrcLine line) {
        switch (line.command()) {
            case "LOGIN" -> logIn(line);
            // Its token comes from a service of the game's publisher, which is gone.
            case "LOGINPREAUTH" -> loggedIn("Player", null);
            case "USER" -> {
                userName = ChatNames.userName(line.parameter(0).isEmpty() ? "*" : line.parameter(0));
                finish();
            }
            case "NICK" -> {
                nick = line.parameter(0).trim();
                if (nick.isEmpty()) {
                    ChatNames.requireNick(nick, connection.quirks().nickLength());
                }
                finish();
            }
            default -> throw new IrcErrorException(451, line.command(), "Send USER and NICK first.");
        }
    }

    /** For a client that was welcomed before it named its game, and so can no longer be asked for another nick. */
    void adopt(String givenUserName, String ownNick) {
        String shownUserName = admit(ChatNames.userName(givenUserName));
        String safe = ChatNames.safeNick(ownNick, connection.quirks());
        if (!takeOrVary(safe, shownUserName)) {
            throw Refusal.full("This nick is taken.");
        }
        aliasIfChanged(ownNick);
    }

    /** {@code LOGIN namespace uniquenick hash}, or {@code LOGIN namespace * hash :nick@email}. A game has one namespace. */
    private void logIn(IrcLine line) {
        policy.countChange(connection);
        connection.player = null;
        String both = line.parameter(3).trim();
        int at = both.lastIndexOf('@', both.lastIndexOf('@') - 1);
        ChatLogins.Name name = line.parameter(1).equals("*")
                ? new ChatLogins.Name(both.substring(0, Math.max(0, at)), both.substring(at + 1))
                : new ChatLogins.Name(line.parameter(1), null);
        connection.await(identities.verify(connection, name, line.parameter(2)), verdict -> {
            String refusal = verdict.refusal();
            if (refusal == null) {
                loggedIn(name.nick().isEmpty() ? "Player" : name.nick(), verdict.player());
            } else {
                connection.send(connection.reply(708).saying(refusal));
            }
        });
    }

    /** A game that is refused here cannot chat at all, so one whose password nobody can check comes in as a guest. */
    private void loggedIn(String name, ChatLogins.@Nullable Player player) {
        loginNick = name;
        connection.player = player;
        connection.send(
                player == null
                        ? connection.reply(707, "0", "0")
                        : connection.reply(
                                707,
                                Long.toString(player.accountId()),
                                Integer.toString(player.card().id())));
    }

    private void finish() {
        if (userName.isEmpty() || nick.isEmpty()) {
            return;
        }
        String shownUserName = admit(userName);
        // A game that leaves its nick to the server has no other to offer.
        boolean chosen = !nick.equals("*") || loginNick.isEmpty();
        if (!(chosen
                ? takeChosen(shownUserName)
                : takeOrVary(ChatNames.safeNick(loginNick, connection.quirks()), shownUserName))) {
            throw new IrcErrorException(433, nick, "This nick is taken.");
        }
        identities.offerNickAsName(connection);
        connection.send(connection.reply(1).saying("Welcome to " + connection.game.name()));
    }

    private String admit(String givenUserName) {
        policy.countChange(connection);
        String shown = identities.identify(connection, givenUserName);
        if (policy.banned(connection)) {
            throw new Refusal(ErrorCode.BANNED, "You are banned.");
        }
        return shown;
    }

    private boolean takeChosen(String shownUserName) {
        ChatNames.requireNick(nick, connection.quirks().nickLength());
        String shown = ChatNames.safeNick(nick, connection.quirks());
        if (identities.impersonates(connection, shown)) {
            String ending = shown.substring(shown.indexOf('_') + 1);
            refusals = ending.equals(refusedEnding) ? refusals + 1 : 1;
            refusedEnding = ending;
            if (refusals <= MAX_REFUSALS_OF_AN_ENDING) {
                throw new IrcErrorException(433, nick, "Nicks that end in a number in brackets are taken.");
            }
            shown = ChatNames.replaceAny(shown, "[](){}<>", '_');
        }
        if (!take(shown, shownUserName)) {
            return false;
        }
        aliasIfChanged(nick);
        return true;
    }

    private boolean takeOrVary(String wanted, String shownUserName) {
        boolean usable = ChatNames.isNick(wanted, connection.quirks().nickLength())
                && !identities.impersonates(connection, wanted);
        if (take(usable ? wanted : ChatNames.nickLike(wanted, ""), shownUserName)) {
            return true;
        }
        for (int tries = 0; tries < MAX_TRIES; tries++) {
            if (take(ChatNames.nickLike(wanted, "-" + Ids.random().substring(0, 3)), shownUserName)) {
                return true;
            }
        }
        return false;
    }

    private boolean take(String wanted, String shownUserName) {
        ChatUser user = nicks.newUser(connection, wanted, shownUserName);
        boolean free = nicks.claim(connection, user, Map.of());
        if (free) {
            connection.setUser(user);
        }
        return free;
    }

    private void aliasIfChanged(String ownNick) {
        if (!ownNick.equals(connection.nick())) {
            connection.alias = new NickAlias(ownNick, connection.nick());
        }
    }
}
