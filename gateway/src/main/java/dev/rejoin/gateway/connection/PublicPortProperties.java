package dev.rejoin.gateway.connection;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.contracts.api.AddressRanges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The gateway's own settings. A wrong one is refused with an {@link IllegalArgumentException} that names it.
 *
 * @param trustedProxies The addresses and ranges whose X-Forwarded-For and X-Forwarded-Proto are believed.
 */
@ConfigurationProperties("rejoin")
public record PublicPortProperties(
        @DefaultValue List<String> trustedProxies,
        @DefaultValue Tls tls) {
    public static final String TRUSTED_PROXIES = "rejoin.trusted-proxies";
    public static final String CERTIFICATE = "rejoin.tls.certificate";
    public static final String KEY = "rejoin.tls.key";

    /**
     * Both are empty for plain HTTP.
     *
     * @param certificate The PEM file of the certificate chain. With it, the gateway speaks only HTTPS.
     * @param key The PEM file of the certificate's private key.
     */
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
