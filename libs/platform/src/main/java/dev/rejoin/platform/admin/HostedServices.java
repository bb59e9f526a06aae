package dev.rejoin.platform.admin;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Gives an application the endpoints and health indicators of services that already run in its JVM, so that one
 * Actuator serves them all. Indicators of the same name check the same shared thing, so one of them will do.
 */
public record HostedServices(List<ApplicationContext> services)
        implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    @Override
    public void initialize(ConfigurableApplicationContext host) {
        Map<String, Object> beans = new HashMap<>(Map.of("hostedServices", this));
        for (ApplicationContext service : services) {
            beans.putAll(service.getBeansWithAnnotation(Endpoint.class));
            beans.putAll(service.getBeansOfType(HealthIndicator.class));
        }
        beans.forEach(host.getBeanFactory()::registerSingleton);
    }

    Stream<ApplicationAvailability> availabilities() {
        return services.stream().map(service -> service.getBean(ApplicationAvailability.class));
    }
}
