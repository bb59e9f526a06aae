package dev.rejoin.gateway;

import io.netty.resolver.DefaultAddressResolverGroup;
import java.time.Duration;
import org.springframework.cloud.gateway.config.HttpClientCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.client.ReactorResourceFactory;
import reactor.netty.resources.LoopResources;

/** The event loops, which the public port and the connections to the services share. */
@Configuration(proxyBeanMethods = false)
class NettyConfiguration {
    private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(15);

    /** One loop for each core. They are not the JVM's global ones, which another application could shut down. */
    @Bean
    ReactorResourceFactory reactorResourceFactory() {
        ReactorResourceFactory resources = new ReactorResourceFactory();
        resources.setUseGlobalResources(false);
        resources.setLoopResourcesSupplier(
                () -> LoopResources.create("gateway", Runtime.getRuntime().availableProcessors(), true));
        resources.setShutdownQuietPeriod(Duration.ZERO);
        return resources;
    }

    /** Unlike the setting {@code response-timeout}, this one covers the body too, and needs no other thread. */
    @Bean
    HttpClientCustomizer serviceClientCustomizer(ReactorResourceFactory resources) {
        return client -> client.runOn(resources.getLoopResources())
                .resolver(DefaultAddressResolverGroup.INSTANCE)
                .responseTimeout(ANSWER_TIMEOUT);
    }
}
