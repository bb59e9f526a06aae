package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.util.List;
import org.springframework.stereotype.Component;

/** Who is connected to a game's chat, through any replica. */
@Component
public class ChatUsers {
    private final NickRegistry nicks;

    /** @param claimedProfile 0 for a guest */
    public record ChatUser(String nick, int claimedProfile) {}

    ChatUsers(NickRegistry nicks) {
        this.nicks = nicks;
    }

    public List<ChatUser> of(Game game) {
        return game.gamespy().titles().isEmpty()
                ? List.of()
                : nicks.all(game).stream()
                        .map(NickRegistry.Holder::user)
                        .map(user -> new ChatUser(user.nick(), PeerNames.claimedProfile(user.name())))
                        .toList();
    }
}
