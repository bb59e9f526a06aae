package dev.rejoin.profile.session;

import java.util.Locale;

enum CloseReason {
    REPLACED,
    LOGOUT,
    EXPIRED,
    KICKED,
    BANNED,
    MAINTENANCE;

    String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
