package dev.rejoin.platform;

import dev.rejoin.platform.live.App;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;

/** Starts one of the six applications, alone or beside the others. */
public final class Applications {
    private Applications() {}

    /**
     * @param source the application's {@code @SpringBootApplication} class
     * @param shared objects to use as beans in place of the application's own; their owner closes them
     */
    public static SpringApplicationBuilder builder(App app, Class<?> source, Object... shared) {
        return new SpringApplicationBuilder(source)
                .main(source)
                .web(app == App.GATEWAY ? WebApplicationType.NONE : WebApplicationType.SERVLET)
                .bannerMode(Banner.Mode.OFF)
                // Each has settings of its own name, as all six may share a class path.
                .properties(
                        "spring.config.name=rejoin-defaults,rejoin-" + app.id(), "spring.application.name=" + app.id())
                .initializers(context -> {
                    context.getBeanFactory().registerSingleton("app", app);
                    for (Object bean : shared) {
                        context.getBeanFactory()
                                .registerSingleton("shared" + bean.getClass().getName(), bean);
                    }
                });
    }
}
