package dev.rejoin.platform.api;

import org.jspecify.annotations.Nullable;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.PropertyResolver;
import org.springframework.core.env.PropertySource;

/** Reads a secret as it was typed. Spring would take a dollar and braces in it for a placeholder, and print it. */
public final class Verbatim {
    private Verbatim() {}

    public static @Nullable String setting(PropertyResolver settings, String name) {
        if (!(settings instanceof ConfigurableEnvironment environment)) {
            return settings.getProperty(name);
        }
        for (PropertySource<?> source : environment.getPropertySources()) {
            Object value = source.getProperty(name);
            if (value != null) {
                return value.toString();
            }
        }
        return null;
    }
}
