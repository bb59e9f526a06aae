package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.gamespy.ChatNotice;
import dev.rejoin.contracts.live.LiveTopics;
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

    private static final ChatUser ADMIN =
            new ChatUser("admin", "Admin[0]", PeerNames.user(PeerNames.NO_ADDRESS, 0), "rejoin", "");

    /** The channel that a player is looking at comes first: a staging channel, then a room, then the title's. */
    private static final Comparator<LocalChannel> INNERMOST_FIRST = Comparator.<LocalChannel, Boolean>comparing(
                    localChannel -> ChatNames.official(localChannel.name()))
            .thenComparing(localChannel -> localChannel.place.room() == null);

    AdminNotices(LiveTopics topics, GameCatalogue catalogue, ChatRouter router) {
        ChatNotice.topic(topics)
                .listen(notice -> catalogue.byId(notice.game()).ifPresent(game -> {
                    List<String> texts = ChatText.fromApi(game.gamespy().chat(), notice.text(), LINE_BYTES);
                    router.users(game).forEach(connection -> show(connection, texts));
                }));
    }

    /**
     * Underground shows no private message, and Generals no line from someone who is not in the channel. So the admin
     * comes and goes, but not in a staging channel, whose host would take that for a player.
     */
    private static void show(ChatConnection connection, List<String> texts) {
        String target = connection.channels.values().stream()
                .filter(localChannel -> !connection.quiet)
                .min(INNERMOST_FIRST)
                .map(LocalChannel::name)
                .orElse(connection.nick());
        List<IrcLine> lines = new ArrayList<>();
        texts.forEach(text -> lines.add(ADMIN.line("PRIVMSG", target).saying(text)));
        if (ChatNames.official(target)) {
            lines.add(0, ADMIN.line("JOIN", target));
            lines.add(ADMIN.line("PART", target).saying(""));
        }
        connection.send(lines);
    }
}
