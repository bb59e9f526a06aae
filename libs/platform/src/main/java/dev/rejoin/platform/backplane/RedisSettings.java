package dev.rejoin.platform.backplane;

import io.lettuce.core.RedisURI;
import java.util.Optional;

/** The Valkey or Redis server of {@code rejoin.redis.*}, and the names that the deployment uses on it. */
public final class RedisSettings {
    private final RedisURI uri;
    private final String prefix;

    /** Throws an {@link IllegalArgumentException} that names the setting if the URL is missing or wrong. */
    public RedisSettings(RedisProperties properties) {
        uri = parse(properties.url().strip())
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                "Set rejoin.redis.url (REJOIN_REDIS_URL) to the Valkey or Redis server that all the applications share, as redis://[[user]:password@]host[:port][/database], or rediss:// for TLS. Percent-encode the password."));
        prefix = properties.prefix();
    }

    RedisURI uri() {
        return uri;
    }

    String key(String name) {
        return prefix + ":" + name;
    }

    /** A server's numbered databases share their channels, so the number is part of the name. */
    String channel(String name) {
        return key(uri.getDatabase() + ":" + name);
    }

    /** Without the user and the password. */
    @Override
    public String toString() {
        return uri.getHost() + ":" + uri.getPort();
    }

    private static Optional<RedisURI> parse(String url) {
        try {
            return url.matches("rediss?://([^@/?#]*@)?([\\w.-]+|\\[[0-9A-Fa-f:.]+])(:[0-9]{1,5})?(/[0-9]{0,4})?")
                    ? Optional.of(RedisURI.create(url))
                    : Optional.empty();
        } catch (IllegalArgumentException e) {
            // Its message would quote the password.
            return Optional.empty();
        }
    }
}
