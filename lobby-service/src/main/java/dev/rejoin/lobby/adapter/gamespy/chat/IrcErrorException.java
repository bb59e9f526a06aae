package dev.rejoin.lobby.adapter.gamespy.chat;

import static java.util.Objects.requireNonNull;

import dev.rejoin.wire.gamespy.chat.IrcLine;

/** A command that is refused with one of IRC's error numbers. The connection stays. */
final class IrcErrorException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int number;
    private final String subject;

    IrcErrorException(int number, String subject, String cause) {
        super(cause, null, false, false);
        this.number = number;
        this.subject = subject;
    }

    static IrcErrorException notIn(String channel) {
        return new IrcErrorException(442, channel, "You are not in this channel.");
    }

    static IrcErrorException noSuchNick(String nick) {
        return new IrcErrorException(401, nick, "Nobody on this chat server has this nick.");
    }

    IrcLine to(String nick) {
        // A game reads a nick's refusal by its number of parameters, so every refusal has three.
        return IrcLine.reply(number, nick, ChatNames.cut(subject, ChatNames.CHANNEL_LENGTH))
                .saying(requireNonNull(getMessage()));
    }
}
