package dev.rejoin.lobby;

import dev.rejoin.platform.Applications;
import dev.rejoin.platform.hop.MatchClientConfiguration;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.web.ServiceWebConfiguration;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@Import({ServiceWebConfiguration.class, MatchClientConfiguration.class})
public class LobbyApplication {
    public static void main(String[] args) {
        Applications.builder(App.LOBBY, LobbyApplication.class).run(args);
    }
}
