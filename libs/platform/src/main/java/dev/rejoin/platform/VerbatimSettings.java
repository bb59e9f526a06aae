package dev.rejoin.platform;

import org.jspecify.annotations.Nullable;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.PropertyResolver;
import org.springframework.core.env.PropertySource;

/** Reads settings as they were typed. Spring would take a dollar and braces for a placeholder, and print them. */
public final class VerbatimSettings {
    private VerbatimSettings() {}

    /** From here on, {@code getProperty} finds no placeholders: no argument or variable can hold the new prefix. */
    public static void throughout(ConfigurableEnvironment environment) {
        environment.setPlaceholderPrefix("\0{");
        environment.setEscapeCharacter(null);
    }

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
