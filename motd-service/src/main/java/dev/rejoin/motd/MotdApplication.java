package dev.rejoin.motd;

import dev.rejoin.platform.Standalone;
import dev.rejoin.platform.db.DatabaseConfiguration;
import dev.rejoin.platform.db.PlainQueries;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.web.ServiceApplication;
import dev.rejoin.platform.web.ServiceWebConfiguration;
import org.springframework.context.annotation.Import;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;

@ServiceApplication
@EnableJpaRepositories(queryEnhancerSelector = PlainQueries.class)
@Import({ServiceWebConfiguration.class, DatabaseConfiguration.class})
public class MotdApplication {
    public static void main(String[] args) {
        Standalone.run(App.MOTD, MotdApplication.class, args);
    }
}
