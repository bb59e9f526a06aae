package dev.rejoin.platform.web;

import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.PlatformConfiguration;
import java.net.InetAddress;
import java.util.List;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverters;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.ContentNegotiationConfigurer;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/**
 * Imported by every service. A controller may take a {@link Game}, a {@link Caller} (which makes the route need a
 * session, unless it is nullable), an {@link Actor} (which makes it need a role), the player's
 * {@link InetAddress}, a {@link Paging} and a nullable {@link RequestKey}.
 */
@Configuration(proxyBeanMethods = false)
@Import({PlatformConfiguration.class, DeploymentSecretFilter.class, ProblemAdvice.class, ConnectionDrain.class})
public class ServiceWebConfiguration implements WebMvcConfigurer {
    private final App app;
    private final InternalHeaderArguments arguments;

    ServiceWebConfiguration(App app, GameCatalogue catalogue, LiveTables tables) {
        this.app = app;
        this.arguments = new InternalHeaderArguments(catalogue, tables);
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new RequestLogInterceptor(app));
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(arguments);
    }

    @Override
    public void configureMessageConverters(HttpMessageConverters.ServerBuilder converters) {
        converters.disableDefaults().addCustomConverter(new JsonBodies());
    }

    @Override
    public void configureContentNegotiation(ContentNegotiationConfigurer negotiation) {
        negotiation.ignoreAcceptHeader(true).defaultContentType(MediaType.ALL);
    }
}
