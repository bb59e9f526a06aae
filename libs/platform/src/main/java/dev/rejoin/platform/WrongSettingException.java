package dev.rejoin.platform;

import dev.rejoin.contracts.api.InputChecks;

/** Refuses a setting's value. It quotes the value, so it is not for secrets. */
public final class WrongSettingException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public WrongSettingException(String setting, String expected, Object value) {
        super("%s must be %s, not %s.".formatted(setting, expected, InputChecks.quote(value.toString())));
    }
}
