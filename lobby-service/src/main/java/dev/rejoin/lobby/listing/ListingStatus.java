package dev.rejoin.lobby.listing;

import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.annotation.EnumNaming;

/** What last became of a server that reported to us. */
@EnumNaming(EnumNamingStrategies.KebabCaseStrategy.class)
public enum ListingStatus {
    LISTED,
    NO_ANSWER,
    PRIVATE_ADDRESS,
    WRONG_KEY,
    DELISTED,
    FULL,
    SHUT_DOWN,
    NO_HEARTBEAT,
    KEY_REFUSED,
    LOGIN_REFUSED;

    /** Such a verdict stands beside the one on the listing, which the next poll renews. */
    boolean isAboutLogins() {
        return this == KEY_REFUSED || this == LOGIN_REFUSED;
    }
}
