package dev.rejoin.lobby;

import dev.rejoin.platform.Standalone;
import dev.rejoin.platform.hop.MatchClientConfiguration;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.live.ChatLogins;
import dev.rejoin.platform.live.GameSpyLogins;
import dev.rejoin.platform.sanction.Sanctions;
import dev.rejoin.platform.web.ServiceApplication;
import dev.rejoin.platform.web.ServiceWebConfiguration;
import org.springframework.context.annotation.Import;

@ServiceApplication
@Import({
    ServiceWebConfiguration.class,
    MatchClientConfiguration.class,
    Sanctions.class,
    GameSpyLogins.class,
    ChatLogins.class
})
public class LobbyApplication {
    public static void main(String[] args) {
        Standalone.run(App.LOBBY, LobbyApplication.class, args);
    }
}
