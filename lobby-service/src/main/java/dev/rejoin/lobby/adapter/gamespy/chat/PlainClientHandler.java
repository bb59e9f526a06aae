package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.ChatQuirks;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;

/** A client from before {@code CRYPT}. It joins a channel only once it is welcomed, and only that channel tells its game. */
final class PlainClientHandler {
    private static final int MAX_LINES = 100;

    private String userName = "";
    private String nick = "";
    private int lines;

    boolean welcomed() {
        return !userName.isEmpty() && !nick.isEmpty();
    }

    String userName() {
        return userName;
    }

    String nick() {
        return nick;
    }

    /** @param address what {@code USRIP} is told */
    List<IrcLine> answer(IrcLine line, String address) {
        if (++lines > MAX_LINES) {
            throw Refusal.invalid("Join a channel, or send CRYPT first, to name the game.");
        }
        String first = line.parameter(0).trim();
        boolean before = welcomed();
        switch (line.command()) {
            case "PING", "USRIP", "CDKEY" -> {
                return List.of(ChatPort.answerInAnyPhase(line.command(), first, nick, address));
            }
            case "USER" -> userName = first.isEmpty() ? "*" : first;
            case "NICK" -> {
                if (before || !ChatNames.isNick(first, ChatQuirks.MAX_NICK_LENGTH)) {
                    return List.of(
                            new IrcErrorException(before ? 433 : 432, first, "This nick cannot be taken.").to(nick));
                }
                nick = first;
            }
            default -> {}
        }
        return welcomed() && !before ? List.of(IrcLine.reply(1, nick).saying("Welcome")) : List.of();
    }
}
