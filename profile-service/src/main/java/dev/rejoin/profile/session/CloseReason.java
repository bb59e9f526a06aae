package dev.rejoin.profile.session;

import java.util.Locale;

enum CloseReason {
    REPLACED,
    LOGOUT,
    EXPIRED,
    MAINTENANCE;

    String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
