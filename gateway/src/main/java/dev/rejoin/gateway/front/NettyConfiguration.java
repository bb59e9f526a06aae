package dev.rejoin.gateway.front;

import java.time.Duration;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.cloud.gateway.config.HttpClientCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.client.ReactorResourceFactory;
import reactor.netty.NettyPipeline;
import reactor.netty.resources.LoopResources;

/** The gateway's event loops and pipeline. */
@Configuration(proxyBeanMethods = false)
class NettyConfiguration {
    @Bean
    ReactorResourceFactory reactorResourceFactory() {
        ReactorResourceFactory resources = new ReactorResourceFactory();
        resources.setUseGlobalResources(false);
        resources.setLoopResourcesSupplier(
                () -> LoopResources.create("gateway", Runtime.getRuntime().availableProcessors(), true));
        resources.setShutdownQuietPeriod(Duration.ZERO);
        return resources;
    }

    /** A request is passed on from the thread that it arrived on. */
    @Bean
    HttpClientCustomizer sharedLoops(ReactorResourceFactory resources) {
        return client -> client.runOn(resources.getLoopResources())
                .resolver(io.netty.resolver.DefaultAddressResolverGroup.INSTANCE);
    }

    /** Runs after Spring Boot's own customizer, whose header limit is meant for the services. */
    @Bean
    WebServerFactoryCustomizer<org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory>
            serverCustomizer() {
        return factory -> factory.addServerCustomizers(pipeline());
    }

    private static NettyServerCustomizer pipeline() {
        RequestMender mender = new RequestMender();
        return server -> server.httpRequestDecoder(decoder -> decoder.maxInitialLineLength(RequestMender.MAX_LINE_BYTES)
                        .maxHeaderSize(RequestMender.MAX_HEADER_BYTES))
                .doOnChannelInit((observer, channel, remote) ->
                        channel.pipeline().addAfter(NettyPipeline.HttpCodec, "mender", mender));
    }
}
