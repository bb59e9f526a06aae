package dev.rejoin.platform;

import dev.rejoin.contracts.internal.App;
import dev.rejoin.platform.admin.ManagementServer;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.Ordered;

/** Starts one of the six applications, alone or beside the others. */
public final class Applications {
    private Applications() {}

    /**
     * @param source the application's main class
     * @param shared objects to use as beans in place of the application's own; their owner closes them
     */
    public static SpringApplicationBuilder builder(App app, Class<?> source, Object... shared) {
        // It would load libraries that no application uses.
        System.setProperty("spring.backgroundpreinitializer.ignore", "true");
        return new SpringApplicationBuilder(source)
                .main(source)
                .web(app == App.GATEWAY ? WebApplicationType.REACTIVE : WebApplicationType.SERVLET)
                .bannerMode(Banner.Mode.OFF)
                // Each has settings of its own name, as all six may share a class path.
                .properties(
                        "spring.config.name=rejoin-defaults,rejoin-" + app.id(), "spring.application.name=" + app.id())
                .listeners(new SettingsAsTyped())
                .initializers(ManagementServer::initialize, context -> {
                    context.getBeanFactory().registerSingleton("app", app);
                    for (Object bean : shared) {
                        context.getBeanFactory()
                                .registerSingleton("shared" + bean.getClass().getName(), bean);
                    }
                });
    }

    private static final class SettingsAsTyped
            implements ApplicationListener<ApplicationEnvironmentPreparedEvent>, Ordered {
        @Override
        public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
            VerbatimSettings.throughout(event.getEnvironment());
        }

        @Override
        public int getOrder() {
            return HIGHEST_PRECEDENCE;
        }
    }
}
