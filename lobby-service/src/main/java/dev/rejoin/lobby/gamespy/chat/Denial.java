package dev.rejoin.lobby.gamespy.chat;

import static java.util.Objects.requireNonNull;

import dev.rejoin.wire.gamespy.chat.IrcLine;

/** A command that is refused with one of IRC's error numbers. The connection stays. */
final class Denial extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int number;
    private final String subject;

    Denial(int number, String subject, String cause) {
        super(cause, null, false, false);
        this.number = number;
        this.subject = subject;
    }

    static Denial notIn(String channel) {
        return new Denial(442, channel, "You are not in this channel.");
    }

    static Denial noSuchNick(String nick) {
        return new Denial(401, nick, "Nobody on this chat server has this nick.");
    }

    IrcLine to(String nick) {
        // A game reads a nick's refusal by its number of parameters, so every refusal has three.
        return IrcLine.reply(number, nick, Names.cut(subject, Names.CHANNEL_LENGTH))
                .saying(requireNonNull(getMessage()));
    }
}
