package dev.rejoin.gateway.admin;

import dev.rejoin.platform.admin.AdminAuthenticationManager;
import dev.rejoin.platform.admin.AdminJson;
import dev.rejoin.platform.admin.AdminProblems;
import dev.rejoin.platform.admin.ManagementServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.CorsEndpointProperties;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.boot.actuate.endpoint.web.EndpointLinksResolver;
import org.springframework.boot.actuate.endpoint.web.EndpointMapping;
import org.springframework.boot.actuate.endpoint.web.EndpointMediaTypes;
import org.springframework.boot.actuate.endpoint.web.ExposableWebEndpoint;
import org.springframework.boot.actuate.endpoint.web.Link;
import org.springframework.boot.actuate.endpoint.web.PathMappedEndpoints;
import org.springframework.boot.actuate.endpoint.web.WebEndpointsSupplier;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.health.actuate.endpoint.HealthEndpoint;
import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.web.server.Shutdown;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.webflux.actuate.endpoint.web.WebFluxEndpointHandlerMapping;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.Order;
import org.springframework.core.codec.AbstractDataBufferDecoder;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.http.codec.ServerCodecConfigurer;
import org.springframework.http.codec.json.JacksonJsonEncoder;
import org.springframework.util.MimeType;
import org.springframework.web.filter.reactive.UrlHandlerFilter;
import org.springframework.web.reactive.HandlerMapping;
import org.springframework.web.reactive.config.WebFluxConfigurer;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebHandler;
import reactor.core.publisher.Mono;
import reactor.netty.resources.LoopResources;

/** The gateway's management context. It is ordered ahead of Boot's set-up, whose handler mapping it replaces. */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
@Order(Ordered.HIGHEST_PRECEDENCE)
class ReactiveAdminConfiguration {
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(30);

    /** A loop of its own answers probes while the players' are swamped. */
    @Bean
    ReactorResourceFactory adminEventLoop() {
        ReactorResourceFactory resources = new ReactorResourceFactory();
        resources.setUseGlobalResources(false);
        resources.setLoopResourcesSupplier(() -> LoopResources.create("admin", 1, true));
        resources.setShutdownQuietPeriod(Duration.ZERO);
        return resources;
    }

    @Bean
    WebServerFactoryCustomizer<NettyReactiveWebServerFactory> adminConnectionLimits(
            ReactorResourceFactory adminEventLoop) {
        return factory -> {
            factory.setResourceFactory(adminEventLoop);
            factory.setShutdown(Shutdown.IMMEDIATE);
            factory.addServerCustomizers(server -> server.maxConnections(ManagementServer.MAX_CONNECTIONS)
                    .idleTimeout(IDLE_TIMEOUT)
                    .requestTimeout(READ_TIMEOUT));
        };
    }

    @Bean
    WebFluxConfigurer adminCodecs() {
        return new WebFluxConfigurer() {
            @Override
            public void configureHttpMessageCodecs(ServerCodecConfigurer codecs) {
                codecs.customCodecs().register(new ArgumentsDecoder());
                codecs.defaultCodecs().jacksonJsonEncoder(new JacksonJsonEncoder(AdminJson.writer()));
            }
        };
    }

    @Bean
    @Order(0)
    WebFilter adminProblemFilter(AdminProblems problems) {
        return new AdminProblemFilter(problems);
    }

    @Bean
    @Order(1)
    WebFilter adminSecurityFilter(AdminAuthenticationManager admins, PathMappedEndpoints endpoints) {
        return ReactiveAdminSecurity.filter(admins, endpoints.getPath(HealthEndpoint.ID));
    }

    /** curl calls its body a form, which Spring would refuse to read. */
    @Bean
    @Order(2)
    WebFilter everyBodyIsJsonFilter() {
        return (exchange, chain) -> chain.filter(exchange.mutate()
                .request(request -> request.headers(headers -> headers.setContentType(MediaType.APPLICATION_JSON)))
                .build());
    }

    @Bean
    @Order(3)
    WebFilter trailingSlashFilter() {
        return UrlHandlerFilter.trailingSlashHandler("/**").mutateRequest().build();
    }

    /** The index has one link for each endpoint, whether it is here or at a service. */
    @Bean
    WebFluxEndpointHandlerMapping webEndpointReactiveHandlerMapping(
            WebEndpointsSupplier own,
            PathMappedEndpoints paths,
            EndpointMediaTypes mediaTypes,
            CorsEndpointProperties cors,
            Optional<ServiceRelay> relay) {
        EndpointLinksResolver links = new EndpointLinksResolver(List.of()) {
            @Override
            public Map<String, Link> resolveLinks(String url) {
                Map<String, Link> links = new TreeMap<>(super.resolveLinks(url));
                Stream.concat(
                                own.getEndpoints().stream().map(ExposableWebEndpoint::getRootPath),
                                relay.stream().flatMap(services -> services.endpoints().stream()))
                        .forEach(name -> links.put(name, new Link(url + "/" + name)));
                return links;
            }
        };
        return new WebFluxEndpointHandlerMapping(
                new EndpointMapping(paths.getBasePath()),
                own.getEndpoints(),
                mediaTypes,
                cors.toCorsConfiguration(),
                links,
                true);
    }

    @Bean
    HandlerMapping otherAdminPaths(Optional<ServiceRelay> relay) {
        WebHandler notFound = exchange -> Mono.error(new ResponseStatusException(HttpStatus.NOT_FOUND));
        return new OtherPaths(relay.map(WebHandler.class::cast).orElse(notFound));
    }

    /** After Actuator's mappings and before the players' routes, which a child context would otherwise inherit. */
    private record OtherPaths(WebHandler handler) implements HandlerMapping, Ordered {
        @Override
        public Mono<Object> getHandler(ServerWebExchange exchange) {
            return Mono.just(handler);
        }

        @Override
        public int getOrder() {
            return -99;
        }
    }

    private static final class ArgumentsDecoder extends AbstractDataBufferDecoder<Object> {
        ArgumentsDecoder() {
            super(MediaType.ALL);
            setMaxInMemorySize(AdminJson.MAX_BODY_BYTES);
        }

        @Override
        public boolean canDecode(ResolvableType type, @Nullable MimeType mimeType) {
            return type.toClass() == Map.class;
        }

        @Override
        public Object decode(
                DataBuffer buffer,
                ResolvableType type,
                @Nullable MimeType mimeType,
                @Nullable Map<String, Object> hints) {
            return AdminJson.arguments(ServiceRelay.drain(buffer));
        }
    }
}
