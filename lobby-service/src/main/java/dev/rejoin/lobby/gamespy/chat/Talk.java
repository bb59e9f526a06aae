package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.lobby.room.Guests;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** {@code PRIVMSG} and {@code NOTICE}, which people read, and {@code UTM} and {@code ATM}, which games do. */
@Component
class Talk {
    private static final int MAX_TARGETS = 64;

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
        String text = line.parameter(1);
        String[] targets = line.parameter(0).split(",", -1);
        if (targets.length > MAX_TARGETS) {
            throw new Denial(407, targets[0], "A message may have " + MAX_TARGETS + " targets.");
        }
        boolean forPeople = line.command().equals("PRIVMSG") || line.command().equals("NOTICE");
        if (forPeople && text.length() > limits.of(Limit.CHAT_LENGTH)) {
            throw new Denial(404, targets[0], "A line may have " + limits.of(Limit.CHAT_LENGTH) + " characters.");
        }
        for (String target : targets) {
            try {
                conduct.countMessage(chatter);
                if (forPeople && (Names.official(target) || !SpokenLines.isPeerCommand(text))) {
                    say(chatter, line.command(), target, text);
                } else {
                    pass(chatter, line.command(), target, List.of(text), Set.of());
                }
            } catch (Denial denial) {
                chatter.send(denial.to(chatter.nick()));
            }
        }
    }

    private void say(Chatter chatter, String command, String target, String text) {
        conduct.requireVoice(chatter, target);
        Audience audience = chatter.in(target).orElse(null);
        if (audience != null
                && audience.setup().has('m')
                && audience.member(chatter.id).map(Member::mark).orElse("").isEmpty()) {
            throw new Denial(404, target, "This channel is moderated.");
        }
        Set<Long> blockedBy = conduct.blockedBy(chatter);
        pass(chatter, command, target, SpokenLines.fromGame(chatter.habits(), text), blockedBy);
        String room = audience == null ? null : audience.place.room();
        String plain = SpokenLines.toApi(chatter.habits(), text);
        if (room != null && !plain.isBlank()) {
            guests.say(chatter.game, room, chatter.asGuest(), plain, blockedBy);
        }
    }

    private void pass(Chatter chatter, String command, String target, List<String> texts, Set<Long> blockedBy) {
        User user = chatter.user();
        if (target.startsWith("#")) {
            String channel = chatter.in(target)
                    .orElseThrow(() -> new Denial(404, target, "Join this channel before you talk in it."))
                    .name();
            texts.forEach(text -> switchboard.announce(
                    chatter.game,
                    List.of(Notice.said(
                            channel, user, user.does(command, channel).saying(text), blockedBy))));
        } else {
            User to = nicks.find(chatter.game, target)
                    .orElseThrow(() -> Denial.noSuchNick(target))
                    .user();
            texts.forEach(text -> switchboard.whisper(
                    chatter, to, IrcLine.of(command, to.nick()).saying(text), blockedBy));
        }
    }
}
