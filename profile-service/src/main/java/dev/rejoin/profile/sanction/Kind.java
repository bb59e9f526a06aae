package dev.rejoin.profile.sanction;

import java.util.Locale;

/** The names are stored. */
enum Kind {
    BAN,
    MUTE;

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
