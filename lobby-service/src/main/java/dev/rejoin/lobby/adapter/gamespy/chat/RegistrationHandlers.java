package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.lobby.adapter.gamespy.report.GameTitle;
import dev.rejoin.platform.net.TcpConnection;
import dev.rejoin.wire.gamespy.chat.ChatStream;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** Takes in the connections that have named their game. */
@Component
class RegistrationHandlers {
    private final ChatRouter chatRouter;
    private final NickRegistry nicks;
    private final ChatPolicy chatPolicy;
    private final ChatIdentityResolver identities;
    private final Clock clock;

    RegistrationHandlers(
            ChatRouter chatRouter,
            NickRegistry nicks,
            ChatPolicy chatPolicy,
            ChatIdentityResolver identities,
            Clock clock) {
        this.chatRouter = chatRouter;
        this.nicks = nicks;
        this.chatPolicy = chatPolicy;
        this.identities = identities;
        this.clock = clock;
    }

    RegistrationHandler begin(TcpConnection tcpConnection, ChatStream stream, GameTitle edition) {
        chatPolicy.requireWelcome(edition.game(), tcpConnection.remote().getAddress());
        ChatConnection chatConnection = new ChatConnection(
                tcpConnection, stream, edition.game(), edition.title().gamename(), clock.instant());
        chatRouter.add(chatConnection);
        return new RegistrationHandler(chatConnection, nicks, chatPolicy, identities);
    }
}
