package dev.rejoin.profile.sanction;

import java.util.Locale;

/** The names are stored. */
public enum SanctionKind {
    BAN,
    MUTE;

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
