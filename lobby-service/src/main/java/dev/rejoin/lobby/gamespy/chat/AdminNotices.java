package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.ChatNotice;
import dev.rejoin.platform.live.LiveTopics;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.springframework.stereotype.Component;

/** Shows an admin's notice to everyone in chat, as a line from a user whose nick nobody can take. */
@Component
class AdminNotices {
    /** Underground puts a line and its speaker's name into 1,024 bytes. */
    private static final int LINE_BYTES = 400;

    private static final User ADMIN =
            new User("admin", "Admin[0]", PeerNames.user(PeerNames.NO_ADDRESS, 0), "rejoin", "");

    /** The channel that a player is looking at comes first: a staging channel, then a room, then the title's. */
    private static final Comparator<Audience> INNERMOST_FIRST = Comparator.<Audience, Boolean>comparing(
                    audience -> Names.official(audience.name()))
            .thenComparing(audience -> audience.place.room() == null);

    AdminNotices(LiveTopics topics, GameCatalogue catalogue, Switchboard switchboard) {
        ChatNotice.topic(topics)
                .listen(notice -> catalogue.byId(notice.game()).ifPresent(game -> {
                    List<String> texts = SpokenLines.fromApi(game.gamespy().chat(), notice.text(), LINE_BYTES);
                    switchboard.chatters(game).stream()
                            .filter(Chatter::registered)
                            .forEach(chatter -> show(chatter, texts));
                }));
    }

    /**
     * Underground shows no private message, and Generals no line from someone who is not in the channel. So the admin
     * comes and goes, but not in a staging channel, whose host would take that for a player.
     */
    private static void show(Chatter chatter, List<String> texts) {
        String target = chatter.channels.values().stream()
                .filter(audience -> !chatter.quiet)
                .min(INNERMOST_FIRST)
                .map(Audience::name)
                .orElse(chatter.nick());
        List<IrcLine> lines = new ArrayList<>();
        texts.forEach(text -> lines.add(ADMIN.does("PRIVMSG", target).saying(text)));
        if (Names.official(target)) {
            lines.add(0, ADMIN.does("JOIN", target));
            lines.add(ADMIN.does("PART", target).saying(""));
        }
        chatter.send(lines);
    }
}
