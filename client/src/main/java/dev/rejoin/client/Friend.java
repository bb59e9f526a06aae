package dev.rejoin.client;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import org.jspecify.annotations.Nullable;

/**
 * A friend, or a request to become one.
 *
 * @param presence null unless the state is {@code FRIEND}
 */
public record Friend(Profile profile, State state, @Nullable Presence presence) {

    public enum State {
        FRIEND,
        /** They have asked you. */
        INCOMING,
        /** You have asked them. */
        OUTGOING,
        @JsonEnumDefaultValue
        UNKNOWN
    }
}
