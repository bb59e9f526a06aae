package dev.rejoin.contracts.sanction;

import java.util.regex.Pattern;

/** The pairs that a muted player may still show to others: those that a game needs, and that say nothing. */
public final class MuteExemptPairs {
    private static final Pattern KEY = Pattern.compile("[\\w.-]+");
    private static final Pattern VALUE = Pattern.compile("(?i)[-0-9.,:]*|(#|0x)[0-9a-f]{1,8}|true|false|yes|no|on|off");

    private MuteExemptPairs() {}

    /** A name as programs use them. */
    public static boolean isKey(String key) {
        return KEY.matcher(key).matches();
    }

    /** A number, a version, a colour or a switch. */
    public static boolean isValue(String value) {
        return VALUE.matcher(value).matches();
    }
}
