package dev.rejoin.gateway.connection;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.contracts.api.AddressRanges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.Environment;

/**
 * The gateway's own settings. A wrong one is refused with an {@link IllegalArgumentException} that names it.
 *
 * @param trustedProxies addresses and ranges whose {@code X-Forwarded-For} is believed
 */
@ConfigurationProperties("rejoin")
public record PublicPortProperties(
        @DefaultValue List<String> trustedProxies,
        @DefaultValue Tls tls) {
    public static final String TRUSTED_PROXIES = "rejoin.trusted-proxies";
    public static final String CERTIFICATE = "rejoin.tls.certificate";
    public static final String KEY = "rejoin.tls.key";

    /** PEM files: the chain and its key. Both are empty for plain HTTP. */
    public record Tls(
            @DefaultValue("") String certificate,
            @DefaultValue("") String key) {
        public Tls {
            if (!(certificate + key).isEmpty()) {
                requirePem(CERTIFICATE, certificate, "CERTIFICATE");
                requirePem(KEY, key, "PRIVATE KEY");
            }
        }

        public boolean isEnabled() {
            return !certificate.isEmpty();
        }
    }

    public PublicPortProperties {
        AddressRanges.parse(TRUSTED_PROXIES, trustedProxies);
    }

    /** For use before there is an application context. */
    public static PublicPortProperties of(Environment environment) {
        try {
            return Binder.get(environment).bindOrCreate("rejoin", PublicPortProperties.class);
        } catch (BindException e) {
            throw NestedExceptionUtils.getRootCause(e) instanceof IllegalArgumentException named ? named : e;
        }
    }

    private static void requirePem(String setting, String name, String label) {
        Path file = Path.of(name).toAbsolutePath();
        String problem = "it has no " + label;
        try {
            if (Files.readString(file, ISO_8859_1).contains(label + "-----")) {
                return;
            }
        } catch (IOException e) {
            problem = "it is missing or unreadable";
        }
        throw new IllegalArgumentException(
                "%s must name a PEM file, and names %s: %s.".formatted(setting, file, problem));
    }
}
