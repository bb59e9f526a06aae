package dev.rejoin.gateway.connection;

import dev.rejoin.contracts.internal.App;
import dev.rejoin.platform.VerbatimSettings;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** Turns {@code rejoin.tls.*} into an SSL bundle, which Spring Boot reads again when its files are renewed. */
public final class TlsBundlePostProcessor implements EnvironmentPostProcessor {
    static final String BUNDLE = "rejoin";
    private static final String PREFIX = "spring.ssl.bundle.pem." + BUNDLE + ".";

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        if (!App.GATEWAY.id().equals(environment.getProperty("spring.application.name"))) {
            return;
        }
        PublicPortProperties.Tls tls =
                VerbatimSettings.bind(environment, PublicPortProperties.class).tls();
        if (tls.isEnabled()) {
            Map<String, Object> bundle = Map.ofEntries(
                    Map.entry(PREFIX + "reload-on-update", true),
                    Map.entry(
                            PREFIX + "keystore.certificate",
                            "file:" + Path.of(tls.certificate()).toAbsolutePath()),
                    Map.entry(
                            PREFIX + "keystore.private-key",
                            "file:" + Path.of(tls.key()).toAbsolutePath()),
                    Map.entry(PREFIX + "keystore.verify-keys", true));
            environment.getPropertySources().addFirst(new MapPropertySource("tls", bundle));
        }
    }
}
