package dev.rejoin.natneg.adapter.gamespy;

import dev.rejoin.contracts.api.InputChecks;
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
                    "%s must be auto, always or never, not %s.".formatted(SETTING, InputChecks.quote(text)));
        }
        return valueOf(text.toUpperCase(Locale.ROOT));
    }
}
