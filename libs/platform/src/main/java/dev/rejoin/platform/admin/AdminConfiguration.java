package dev.rejoin.platform.admin;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import org.springframework.boot.actuate.autoconfigure.web.server.ConditionalOnManagementPort;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementPortType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.availability.ApplicationAvailabilityAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.micrometer.metrics.autoconfigure.export.prometheus.PrometheusScrapeEndpoint;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** What every application keeps for its admins, whether or not the admin port is its own. */
@Configuration(proxyBeanMethods = false)
@ImportAutoConfiguration(ApplicationAvailabilityAutoConfiguration.class)
@Import(AuditChannel.class)
public class AdminConfiguration {
    @Bean
    @ConditionalOnMissingBean(MeterRegistry.class)
    PrometheusMeterRegistry meterRegistry(Environment environment) {
        return ProcessMeters.create(environment);
    }

    /** Boot's auto-configuration would make a registry, and {@code rejoin serve} has one before any context. */
    @Bean
    @ConditionalOnManagementPort(ManagementPortType.DIFFERENT)
    @ConditionalOnBean(PrometheusMeterRegistry.class)
    PrometheusScrapeEndpoint prometheusEndpoint(PrometheusMeterRegistry meters) {
        return new PrometheusScrapeEndpoint(meters.getPrometheusRegistry(), null);
    }
}
