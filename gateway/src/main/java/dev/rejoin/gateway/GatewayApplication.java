package dev.rejoin.gateway;

import dev.rejoin.platform.PlatformConfiguration;
import dev.rejoin.platform.Standalone;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.sanction.Sanctions;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@Import({PlatformConfiguration.class, Sanctions.class})
public class GatewayApplication {
    public static void main(String[] args) {
        Standalone.run(App.GATEWAY, GatewayApplication.class, args);
    }
}
