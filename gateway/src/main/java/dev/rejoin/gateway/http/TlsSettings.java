package dev.rejoin.gateway.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.platform.live.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.PropertyResolver;

/** Turns {@code rejoin.tls.*} into an SSL bundle for the gateway, which is read again when its files are renewed. */
public final class TlsSettings implements EnvironmentPostProcessor {
    public static final String CERTIFICATE = "rejoin.tls.certificate";
    public static final String KEY = "rejoin.tls.key";

    static final String BUNDLE_NAME = "rejoin";
    private static final String BUNDLE = "spring.ssl.bundle.pem." + BUNDLE_NAME + ".";

    public static boolean areGiven(PropertyResolver settings) {
        return !(settings.getProperty(CERTIFICATE, "") + settings.getProperty(KEY, "")).isEmpty();
    }

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        if (App.GATEWAY.id().equals(environment.getProperty("spring.application.name")) && areGiven(environment)) {
            environment.getPropertySources().addFirst(new MapPropertySource("tls", bundle(environment)));
        }
    }

    /** Throws an {@link IllegalArgumentException} that names a file that is wrong. */
    public static Map<String, Object> bundle(Environment environment) {
        return Map.of(
                BUNDLE + "reload-on-update",
                true,
                BUNDLE + "keystore.certificate",
                pemFile(environment, CERTIFICATE, "CERTIFICATE-----"),
                BUNDLE + "keystore.private-key",
                pemFile(environment, KEY, "PRIVATE KEY-----"),
                BUNDLE + "keystore.verify-keys",
                true);
    }

    private static String pemFile(Environment environment, String setting, String mark) {
        Path file = Path.of(environment.getProperty(setting, "")).toAbsolutePath();
        String problem = "it has no " + mark.replace("-", "");
        try {
            if (Files.readString(file, ISO_8859_1).contains(mark)) {
                return "file:" + file;
            }
        } catch (IOException e) {
            problem = "it is missing or unreadable";
        }
        throw new IllegalArgumentException(
                "%s must name a PEM file, and names %s: %s.".formatted(setting, file, problem));
    }
}
