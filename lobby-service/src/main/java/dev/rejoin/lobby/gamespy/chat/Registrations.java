package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.platform.net.Conversation;
import dev.rejoin.wire.gamespy.chat.ChatStream;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** Takes in the connections that have named their game. */
@Component
class Registrations {
    private final Switchboard switchboard;
    private final Nicks nicks;
    private final Conduct conduct;
    private final Identities identities;
    private final Clock clock;

    Registrations(Switchboard switchboard, Nicks nicks, Conduct conduct, Identities identities, Clock clock) {
        this.switchboard = switchboard;
        this.nicks = nicks;
        this.conduct = conduct;
        this.identities = identities;
        this.clock = clock;
    }

    Registration begin(Conversation conversation, ChatStream stream, ChatGames.Edition edition) {
        conduct.requireWelcome(edition.game(), conversation.remote().getAddress());
        Chatter chatter = new Chatter(
                conversation, stream, edition.game(), edition.title().gamename(), clock.instant());
        switchboard.add(chatter);
        return new Registration(chatter, nicks, conduct, identities);
    }
}
