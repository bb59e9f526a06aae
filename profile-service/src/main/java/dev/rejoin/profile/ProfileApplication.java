package dev.rejoin.profile;

import dev.rejoin.platform.Applications;
import dev.rejoin.platform.db.DatabaseConfiguration;
import dev.rejoin.platform.hop.MatchClientConfiguration;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.web.ServiceWebConfiguration;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@Import({ServiceWebConfiguration.class, DatabaseConfiguration.class, MatchClientConfiguration.class})
public class ProfileApplication {
    public static void main(String[] args) {
        Applications.builder(App.PROFILE, ProfileApplication.class).run(args);
    }
}
