package dev.rejoin.match;

import dev.rejoin.platform.Standalone;
import dev.rejoin.platform.db.DatabaseConfiguration;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.live.GameSpyLogins;
import dev.rejoin.platform.sanction.Sanctions;
import dev.rejoin.platform.web.ServiceWebConfiguration;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@Import({ServiceWebConfiguration.class, DatabaseConfiguration.class, Sanctions.class, GameSpyLogins.class})
public class MatchApplication {
    public static void main(String[] args) {
        Standalone.run(App.MATCH, MatchApplication.class, args);
    }
}
