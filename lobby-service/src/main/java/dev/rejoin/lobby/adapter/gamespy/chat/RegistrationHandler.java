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

    private final ChatConnection chatConnection;
    private final NickRegistry nicks;
    private final ChatPolicy chatPolicy;
    private final ChatIdentityResolver identities;
    private String userName = "";
    private String nick = "";
    private String loginNick = "";
    private String refusedEnding = "";
    private int refusals;

    RegistrationHandler(
            ChatConnection chatConnection, NickRegistry nicks, ChatPolicy chatPolicy, ChatIdentityResolver identities) {
        this.chatConnection = chatConnection;
        this.nicks = nicks;
        this.chatPolicy = chatPolicy;
        this.identities = identities;
    }

    ChatConnection chatter() {
        return chatConnection;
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
                    ChatNames.requireNick(nick, chatConnection.habits().nickLength());
                }
                finish();
            }
            default -> throw new IrcErrorException(451, line.command(), "Send USER and NICK first.");
        }
    }

    /** For a client that was welcomed before it named its game, and so can no longer be asked for another nick. */
    void adopt(String givenUserName, String ownNick) {
        String shownUserName = admit(ChatNames.userName(givenUserName));
        String safe = ChatNames.safeNick(ownNick, chatConnection.habits());
        if (!takeOrVary(safe, shownUserName)) {
            throw Refusal.full("This nick is taken.");
        }
        keep(ownNick);
    }

    /** {@code LOGIN namespace uniquenick hash}, or {@code LOGIN namespace * hash :nick@email}. A game has one namespace. */
    private void logIn(IrcLine line) {
        chatPolicy.countChange(chatConnection);
        chatConnection.player = null;
        String both = line.parameter(3).trim();
        int at = both.lastIndexOf('@', both.lastIndexOf('@') - 1);
        ChatLogins.Name name = line.parameter(1).equals("*")
                ? new ChatLogins.Name(both.substring(0, Math.max(0, at)), both.substring(at + 1))
                : new ChatLogins.Name(line.parameter(1), null);
        chatConnection.await(identities.verify(chatConnection, name, line.parameter(2)), verdict -> {
            String refusal = verdict.refusal();
            if (refusal == null) {
                loggedIn(name.nick().isEmpty() ? "Player" : name.nick(), verdict.player());
            } else {
                chatConnection.send(chatConnection.reply(708).saying(refusal));
            }
        });
    }

    /** A game that is refused here cannot chat at all, so one whose password nobody can check comes in as a guest. */
    private void loggedIn(String name, ChatLogins.@Nullable Player player) {
        loginNick = name;
        chatConnection.player = player;
        chatConnection.send(
                player == null
                        ? chatConnection.reply(707, "0", "0")
                        : chatConnection.reply(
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
                : takeOrVary(ChatNames.safeNick(loginNick, chatConnection.habits()), shownUserName))) {
            throw new IrcErrorException(433, nick, "This nick is taken.");
        }
        identities.offerNickAsName(chatConnection);
        chatConnection.send(chatConnection.reply(1).saying("Welcome to " + chatConnection.game.name()));
    }

    private String admit(String givenUserName) {
        chatPolicy.countChange(chatConnection);
        String shown = identities.identify(chatConnection, givenUserName);
        if (chatPolicy.banned(chatConnection)) {
            throw new Refusal(ErrorCode.BANNED, "You are banned.");
        }
        return shown;
    }

    private boolean takeChosen(String shownUserName) {
        ChatNames.requireNick(nick, chatConnection.habits().nickLength());
        String shown = ChatNames.safeNick(nick, chatConnection.habits());
        if (identities.passesForAnother(chatConnection, shown)) {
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
        keep(nick);
        return true;
    }

    private boolean takeOrVary(String wanted, String shownUserName) {
        boolean usable = ChatNames.isNick(wanted, chatConnection.habits().nickLength())
                && !identities.passesForAnother(chatConnection, wanted);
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
        ChatUser user = nicks.newUser(chatConnection, wanted, shownUserName);
        boolean free = nicks.claim(chatConnection, user, Map.of());
        if (free) {
            chatConnection.become(user);
        }
        return free;
    }

    private void keep(String ownNick) {
        if (!ownNick.equals(chatConnection.nick())) {
            chatConnection.alias = new NickAlias(ownNick, chatConnection.nick());
        }
    }
}
