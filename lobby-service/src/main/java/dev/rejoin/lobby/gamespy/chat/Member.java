package dev.rejoin.lobby.gamespy.chat;

import java.util.Map;

/** A user in a channel. */
record Member(User user, boolean operator, boolean voiced, Map<String, String> keys) {
    String id() {
        return user.id();
    }

    String mark() {
        if (operator) {
            return "@";
        }
        return voiced ? "+" : "";
    }

    Member as(User newUser) {
        return new Member(newUser, operator, voiced, keys);
    }

    Member withKeys(Map<String, String> newKeys) {
        return new Member(user, operator, voiced, newKeys);
    }
}
