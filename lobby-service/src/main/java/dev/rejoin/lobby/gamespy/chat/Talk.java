package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.lobby.room.Guests;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;
import org.springframework.stereotype.Component;

/** {@code PRIVMSG} and {@code NOTICE}, which people read, and {@code UTM} and {@code ATM}, which games do. */
@Component
class Talk {
    private static final int MAX_TARGETS = 64;
    private static final String ACTION = "\001ACTION ";

    private final Switchboard switchboard;
    private final Nicks nicks;
    private final Guests guests;
    private final Conduct conduct;
    private final Limits limits;

    Talk(Switchboard switchboard, Nicks nicks, Guests guests, Conduct conduct, Limits limits) {
        this.switchboard = switchboard;
        this.nicks = nicks;
        this.guests = guests;
        this.conduct = conduct;
        this.limits = limits;
    }

    void relay(Chatter chatter, IrcLine line) {
        boolean spoken = line.command().equals("PRIVMSG") || line.command().equals("NOTICE");
        String text = line.parameter(1);
        String[] targets = line.parameter(0).split(",", -1);
        if (targets.length > MAX_TARGETS) {
            throw new Denial(407, targets[0], "A message may have " + MAX_TARGETS + " targets.");
        }
        if (spoken && text.length() > limits.of(Limit.CHAT_LENGTH)) {
            throw new Denial(404, targets[0], "A line may have " + limits.of(Limit.CHAT_LENGTH) + " characters.");
        }
        for (String target : targets) {
            try {
                conduct.countMessage(chatter);
                if (spoken) {
                    conduct.requireVoice(chatter, target);
                }
                if (target.startsWith("#")) {
                    toChannel(chatter, line.command(), target, text, spoken);
                } else {
                    User to = nicks.find(chatter.game, target)
                            .orElseThrow(() -> Denial.noSuchNick(target))
                            .user();
                    switchboard.whisper(
                            chatter.game,
                            to,
                            chatter.user().does(line.command(), to.nick()).saying(text));
                }
            } catch (Denial denial) {
                chatter.send(denial.to(chatter.nick()));
            }
        }
    }

    private void toChannel(Chatter chatter, String command, String target, String text, boolean spoken) {
        Audience audience = chatter.in(target)
                .orElseThrow(() -> new Denial(404, target, "Join this channel before you talk in it."));
        if (spoken
                && audience.setup().has('m')
                && audience.member(chatter.id).map(Member::mark).orElse("").isEmpty()) {
            throw new Denial(404, target, "This channel is moderated.");
        }
        User user = chatter.user();
        switchboard.announce(
                chatter.game,
                List.of(Notice.of(
                        Notice.Kind.SAID,
                        audience.name(),
                        user,
                        user.does(command, audience.name()).saying(text))));
        String room = audience.place.room();
        if (spoken && room != null && !plain(text).isBlank()) {
            guests.say(chatter.game, room, user.asGuest(), plain(text), conduct.blockedBy(chatter));
        }
    }

    /** The HTTP API's lines have no control characters. */
    private static String plain(String text) {
        return (text.startsWith(ACTION) ? "* " + text.substring(ACTION.length()) : text)
                .replace('\t', ' ')
                .replaceAll("[\\x00-\\x1f\\x7f]", "");
    }
}
