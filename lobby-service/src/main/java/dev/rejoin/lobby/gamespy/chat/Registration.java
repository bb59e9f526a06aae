package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.platform.api.Ids;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.Map;

/** A connection's way from the cipher to a nick. */
final class Registration {
    private static final int MAX_TRIES = 10;

    private final Chatter chatter;
    private final Nicks nicks;
    private final Conduct conduct;
    private String userName = "";
    private String nick = "";
    private String loginName = "";

    Registration(Chatter chatter, Nicks nicks, Conduct conduct) {
        this.chatter = chatter;
        this.nicks = nicks;
        this.conduct = conduct;
    }

    void run(IrcLine line) {
        switch (line.command()) {
            // It carries an MD5, which Argon2 hashes cannot check. So it is let through, as nobody.
            case "LOGIN", "LOGINPREAUTH" -> {
                boolean byEmail = line.parameter(1).equals("*");
                loginName = line.command().equals("LOGIN")
                        ? line.parameter(byEmail ? 3 : 1).split("@", 2)[0]
                        : "Player";
                chatter.send(chatter.reply(707, "0", "0"));
            }
            case "USER" -> {
                userName = Names.userName(line.parameter(0).isEmpty() ? "*" : line.parameter(0));
                finish();
            }
            case "NICK" -> {
                nick = line.parameter(0).strip();
                if (nick.isEmpty()) {
                    Names.requireNick(nick);
                }
                finish();
            }
            default -> throw new Denial(451, line.command(), "Send USER and NICK first.");
        }
    }

    private void finish() {
        if (userName.isEmpty() || nick.isEmpty()) {
            return;
        }
        chatter.claimedAccount = null;
        if (conduct.banned(chatter, userName)) {
            chatter.dismiss("You are banned.");
            return;
        }
        conduct.countChange(chatter);
        if (nick.equals("*") && !loginName.isEmpty()) {
            // A game that leaves its nick to the server has no other to offer.
            for (int tries = 0; tries < MAX_TRIES; tries++) {
                if (take(Names.nickLike(
                        loginName, tries == 0 ? "" : "_" + Ids.random().substring(0, 3)))) {
                    return;
                }
            }
        } else {
            Names.requireNick(nick);
            if (take(nick)) {
                return;
            }
        }
        throw new Denial(433, nick, "This nick is taken.");
    }

    private boolean take(String wanted) {
        User user = nicks.newUser(chatter, wanted, userName);
        if (!nicks.claim(chatter, user, Map.of())) {
            return false;
        }
        chatter.become(user);
        chatter.send(chatter.reply(1).saying("Welcome to " + chatter.game.name()));
        return true;
    }
}
