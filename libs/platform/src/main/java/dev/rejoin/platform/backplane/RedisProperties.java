package dev.rejoin.platform.backplane;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The Valkey or Redis server that separate processes share. {@link RedisSettings} checks the URL, as {@code rejoin serve}
 * needs none.
 *
 * @param url The server, as redis://[[user]:password@]host[:port][/database], or rediss:// for TLS.
 * @param prefix The start of every key and channel.
 */
@ConfigurationProperties("rejoin.redis")
public record RedisProperties(
        @DefaultValue("") String url,
        @DefaultValue("rejoin") String prefix) {
    public RedisProperties {
        if (!prefix.matches("[A-Za-z0-9_-]{1,40}")) {
            throw new IllegalArgumentException(
                    "rejoin.redis.prefix must be 1 to 40 letters, digits, hyphens and underscores.");
        }
    }

    /** Leaves out the URL, which may hold a password. */
    @Override
    public String toString() {
        return "RedisProperties[prefix=" + prefix + "]";
    }
}
