package dev.rejoin.cli.serve;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;

/**
 * Keeps each application to its own stack. Spring Boot configures whatever is on the class path, and here that is what
 * all six need.
 */
public final class OwnStackOnly implements AutoConfigurationImportFilter, EnvironmentAware {
    private static final Pattern REACTIVE = Pattern.compile(
            "org\\.springframework\\.(cloud|boot\\.(webflux|reactor|netty|http\\.codec|webclient))\\..*|.*\\.reactive\\..*");
    private static final Pattern SERVLET = Pattern.compile(
            "org\\.springframework\\.boot\\.(servlet|webmvc|tomcat|http\\.converter)\\..*|.*GatewayClassPathWarning.*");
    private static final Pattern STORAGE = Pattern.compile(
            "org\\.springframework\\.boot\\.(jdbc|jpa|hibernate|data|liquibase|transaction|persistence|sql)\\..*");
    /** The gateway's libraries bring these. The meters are shared, so each JVM-wide one is registered once, by the gateway. */
    private static final Pattern UNUSED =
            Pattern.compile("org\\.springframework\\.boot\\.(validation|micrometer|.*\\.metrics)\\..*");

    private List<Pattern> foreign = List.of();

    @Override
    public void setEnvironment(Environment environment) {
        foreign = switch (environment.getProperty("spring.application.name", "")) {
            case "gateway" -> List.of(SERVLET, STORAGE);
            case "lobby", "natneg" -> List.of(REACTIVE, STORAGE, UNUSED);
            default -> List.of(REACTIVE, UNUSED);
        };
    }

    @Override
    public boolean[] match(@Nullable String[] configurations, AutoConfigurationMetadata metadata) {
        boolean[] matches = new boolean[configurations.length];
        for (int i = 0; i < matches.length; i++) {
            String name = configurations[i];
            matches[i] = name == null
                    || foreign.stream().noneMatch(stack -> stack.matcher(name).matches());
        }
        return matches;
    }
}
