package dev.rejoin.motd;

import dev.rejoin.platform.Standalone;
import dev.rejoin.platform.db.DatabaseConfiguration;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.web.ServiceWebConfiguration;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@Import({ServiceWebConfiguration.class, DatabaseConfiguration.class})
public class MotdApplication {
    public static void main(String[] args) {
        Standalone.run(App.MOTD, MotdApplication.class, args);
    }
}
