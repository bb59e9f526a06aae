package dev.rejoin.natneg.gamespy;

import dev.rejoin.platform.api.Input;
import java.util.Locale;
import org.springframework.core.env.PropertyResolver;

/** When unmodified games get a relay. */
public enum RelayPolicy {
    AUTO,
    ALWAYS,
    NEVER;

    static final String SETTING = "rejoin.relay.gamespy";

    /** Throws an {@link IllegalArgumentException} if the setting is wrong. */
    public static RelayPolicy of(PropertyResolver settings) {
        String text = settings.getProperty(SETTING, "auto").strip();
        if (!text.matches("(?i)auto|always|never")) {
            throw new IllegalArgumentException(
                    "%s must be auto, always or never, not %s.".formatted(SETTING, Input.quote(text)));
        }
        return valueOf(text.toUpperCase(Locale.ROOT));
    }
}
