package dev.rejoin.gateway;

import dev.rejoin.platform.PlatformConfiguration;
import dev.rejoin.platform.Standalone;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.sanction.Sanctions;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.context.LifecycleAutoConfiguration;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Import;

/** Names its auto-configurations, as under {@code rejoin serve} the services' libraries are on its class path. */
@SpringBootConfiguration(proxyBeanMethods = false)
@ComponentScan
@ImportAutoConfiguration({LifecycleAutoConfiguration.class, SslAutoConfiguration.class})
@Import({PlatformConfiguration.class, Sanctions.class})
public class GatewayApplication {
    public static void main(String[] args) {
        Standalone.run(App.GATEWAY, GatewayApplication.class, args);
    }
}
