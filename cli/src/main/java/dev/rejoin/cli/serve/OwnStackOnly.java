package dev.rejoin.cli.serve;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;

/** Keeps the services' stack from the gateway. Spring Boot configures whatever is on the class path that they share. */
public final class OwnStackOnly implements AutoConfigurationImportFilter, EnvironmentAware {
    private static final Pattern SERVICES = Pattern.compile(
            "org\\.springframework\\.boot\\.(servlet|webmvc|tomcat|http\\.converter|jdbc|jpa|hibernate|data|liquibase"
                    + "|transaction|persistence|sql|autoconfigure\\.aop)\\..*|.*GatewayClassPathWarning.*");

    private boolean gateway;

    @Override
    public void setEnvironment(Environment environment) {
        gateway = "gateway".equals(environment.getProperty("spring.application.name"));
    }

    @Override
    public boolean[] match(@Nullable String[] configurations, AutoConfigurationMetadata metadata) {
        boolean[] matches = new boolean[configurations.length];
        for (int i = 0; i < matches.length; i++) {
            String name = configurations[i];
            matches[i] = name == null || !gateway || !SERVICES.matcher(name).matches();
        }
        return matches;
    }
}
