package dev.rejoin.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.springframework.core.io.ClassPathResource;

/** What the build recorded. */
public final class BuildVersion {
    private BuildVersion() {}

    public static String version() {
        try {
            return new ClassPathResource("rejoin/version", BuildVersion.class.getClassLoader())
                    .getContentAsString(UTF_8)
                    .strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
