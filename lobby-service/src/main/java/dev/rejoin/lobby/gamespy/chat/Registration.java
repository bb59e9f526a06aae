package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.platform.api.Ids;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.live.ChatLogins;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A connection's way from the cipher to a nick. */
final class Registration {
    private static final int MAX_TRIES = 10;

    /** Underground answers a taken nick with another number in front, and never changes the end. */
    private static final int MAX_REFUSALS_OF_AN_ENDING = 2;

    private final Chatter chatter;
    private final Nicks nicks;
    private final Conduct conduct;
    private final Identities identities;
    private String userName = "";
    private String nick = "";
    private String loginNick = "";
    private String refusedEnding = "";
    private int refusals;

    Registration(Chatter chatter, Nicks nicks, Conduct conduct, Identities identities) {
        this.chatter = chatter;
        this.nicks = nicks;
        this.conduct = conduct;
        this.identities = identities;
    }

    Chatter chatter() {
        return chatter;
    }

    void run(IrcLine line) {
        switch (line.command()) {
            case "LOGIN" -> logIn(line);
            // Its token comes from a service of the game's publisher, which is gone.
            case "LOGINPREAUTH" -> loggedIn("Player", null);
            case "USER" -> {
                userName = Names.userName(line.parameter(0).isEmpty() ? "*" : line.parameter(0));
                finish();
            }
            case "NICK" -> {
                nick = line.parameter(0).trim();
                if (nick.isEmpty()) {
                    Names.requireNick(nick, chatter.habits().nickLength());
                }
                finish();
            }
            default -> throw new Denial(451, line.command(), "Send USER and NICK first.");
        }
    }

    /** For a client that was welcomed before it named its game, and so can no longer be asked for another nick. */
    void adopt(String givenUserName, String ownNick) {
        String shownUserName = admit(Names.userName(givenUserName));
        String safe = Names.safeNick(ownNick, chatter.habits());
        if (!takeOrVary(safe, shownUserName)) {
            throw Refusal.full("This nick is taken.");
        }
        keep(ownNick);
    }

    /** {@code LOGIN namespace uniquenick hash}, or {@code LOGIN namespace * hash :nick@email}. A game has one namespace. */
    private void logIn(IrcLine line) {
        conduct.countChange(chatter);
        chatter.player = null;
        String both = line.parameter(3).trim();
        int at = both.lastIndexOf('@', both.lastIndexOf('@') - 1);
        ChatLogins.Name name = line.parameter(1).equals("*")
                ? new ChatLogins.Name(both.substring(0, Math.max(0, at)), both.substring(at + 1))
                : new ChatLogins.Name(line.parameter(1), null);
        chatter.await(identities.verify(chatter, name, line.parameter(2)), verdict -> {
            String refusal = verdict.refusal();
            if (refusal == null) {
                loggedIn(name.nick().isEmpty() ? "Player" : name.nick(), verdict.player());
            } else {
                chatter.send(chatter.reply(708).saying(refusal));
            }
        });
    }

    /** A game that is refused here cannot chat at all, so one whose password nobody can check comes in as a guest. */
    private void loggedIn(String name, ChatLogins.@Nullable Player player) {
        loginNick = name;
        chatter.player = player;
        chatter.send(
                player == null
                        ? chatter.reply(707, "0", "0")
                        : chatter.reply(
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
                : takeOrVary(Names.safeNick(loginNick, chatter.habits()), shownUserName))) {
            throw new Denial(433, nick, "This nick is taken.");
        }
        identities.offerNickAsName(chatter);
        chatter.send(chatter.reply(1).saying("Welcome to " + chatter.game.name()));
    }

    private String admit(String givenUserName) {
        conduct.countChange(chatter);
        String shown = identities.identify(chatter, givenUserName);
        if (conduct.banned(chatter)) {
            throw new Refusal(Code.BANNED, "You are banned.");
        }
        return shown;
    }

    private boolean takeChosen(String shownUserName) {
        Names.requireNick(nick, chatter.habits().nickLength());
        String shown = Names.safeNick(nick, chatter.habits());
        if (identities.passesForAnother(chatter, shown)) {
            String ending = shown.substring(shown.indexOf('_') + 1);
            refusals = ending.equals(refusedEnding) ? refusals + 1 : 1;
            refusedEnding = ending;
            if (refusals <= MAX_REFUSALS_OF_AN_ENDING) {
                throw new Denial(433, nick, "Nicks that end in a number in brackets are taken.");
            }
            shown = Names.replaceAny(shown, "[](){}<>", '_');
        }
        if (!take(shown, shownUserName)) {
            return false;
        }
        keep(nick);
        return true;
    }

    private boolean takeOrVary(String wanted, String shownUserName) {
        boolean usable =
                Names.isNick(wanted, chatter.habits().nickLength()) && !identities.passesForAnother(chatter, wanted);
        if (take(usable ? wanted : Names.nickLike(wanted, ""), shownUserName)) {
            return true;
        }
        for (int tries = 0; tries < MAX_TRIES; tries++) {
            if (take(Names.nickLike(wanted, "-" + Ids.random().substring(0, 3)), shownUserName)) {
                return true;
            }
        }
        return false;
    }

    private boolean take(String wanted, String shownUserName) {
        User user = nicks.newUser(chatter, wanted, shownUserName);
        boolean free = nicks.claim(chatter, user, Map.of());
        if (free) {
            chatter.become(user);
        }
        return free;
    }

    private void keep(String ownNick) {
        if (!ownNick.equals(chatter.nick())) {
            chatter.alias = new NickAlias(ownNick, chatter.nick());
        }
    }
}
