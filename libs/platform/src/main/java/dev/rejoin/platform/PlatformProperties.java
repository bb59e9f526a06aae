package dev.rejoin.platform;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings that every application has. Under {@code rejoin serve}, its flags and its data folder give them.
 *
 * @param bind The address of this machine that every port listens on.
 * @param games The folder of game files, with the same files in every application. Without it, the starter games are
 *     served.
 * @param secret At least 32 ASCII characters, the same in every application.
 */
@ConfigurationProperties("rejoin")
public record PlatformProperties(
        @DefaultValue("127.0.0.1") String bind,
        @Nullable String games,
        @Nullable String secret) {
    /** Leaves out the secret. */
    @Override
    public String toString() {
        return "PlatformProperties[bind=%s, games=%s]".formatted(bind, games);
    }
}
