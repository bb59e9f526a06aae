package dev.rejoin.profile;

import dev.rejoin.platform.Standalone;
import dev.rejoin.platform.db.DatabaseConfiguration;
import dev.rejoin.platform.db.PlainQueries;
import dev.rejoin.platform.hop.MatchClientConfiguration;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.live.GameSpyLogins;
import dev.rejoin.platform.live.HeldLogins;
import dev.rejoin.platform.sanction.Sanctions;
import dev.rejoin.platform.web.ServiceApplication;
import dev.rejoin.platform.web.ServiceWebConfiguration;
import org.springframework.context.annotation.Import;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;

@ServiceApplication
@EnableJpaRepositories(queryEnhancerSelector = PlainQueries.class)
@Import({
    ServiceWebConfiguration.class,
    DatabaseConfiguration.class,
    MatchClientConfiguration.class,
    Sanctions.class,
    GameSpyLogins.class,
    HeldLogins.class
})
public class ProfileApplication {
    public static void main(String[] args) {
        Standalone.run(App.PROFILE, ProfileApplication.class, args);
    }
}
