package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.lobby.adapter.gamespy.GameTitle;
import dev.rejoin.platform.net.TcpConnection;
import dev.rejoin.wire.gamespy.chat.ChatStream;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** Takes in the connections that have named their game. */
@Component
class RegistrationHandlerFactory {
    private final ChatRouter router;
    private final NickRegistry nicks;
    private final ChatPolicy policy;
    private final ChatIdentityResolver identities;
    private final Clock clock;

    RegistrationHandlerFactory(
            ChatRouter router, NickRegistry nicks, ChatPolicy policy, ChatIdentityResolver identities, Clock clock) {
        this.router = router;
        this.nicks = nicks;
        this.policy = policy;
        this.identities = identities;
        this.clock = clock;
    }

    RegistrationHandler begin(TcpConnection tcpConnection, ChatStream stream, GameTitle gameTitle) {
        policy.requireWelcome(gameTitle.game(), tcpConnection.remote().getAddress());
        ChatConnection connection = new ChatConnection(
                tcpConnection, stream, gameTitle.game(), gameTitle.title().gamename(), clock.instant());
        router.add(connection);
        return new RegistrationHandler(connection, nicks, policy, identities);
    }
}
