package dev.rejoin.natneg;

import dev.rejoin.platform.Applications;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.web.ServiceWebConfiguration;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@Import(ServiceWebConfiguration.class)
public class NatnegApplication {
    public static void main(String[] args) {
        Applications.builder(App.NATNEG, NatnegApplication.class).run(args);
    }
}
