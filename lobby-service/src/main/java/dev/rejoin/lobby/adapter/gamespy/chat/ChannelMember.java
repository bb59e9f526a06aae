package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.lobby.room.Guest;
import java.util.Map;

/** A user in a channel. */
record ChannelMember(ChatUser user, boolean operator, boolean voiced, Map<String, String> keys) {
    /** Neither an operator nor voiced. */
    static ChannelMember of(ChatUser user, Map<String, String> keys) {
        return new ChannelMember(user, false, false, keys);
    }

    static ChannelMember of(Guest guest) {
        return of(
                new ChatUser(guest.id(), guest.name(), guest.userName(), guest.host(), guest.replica()), guest.keys());
    }

    String id() {
        return user.id();
    }

    String prefix() {
        if (operator) {
            return "@";
        }
        return voiced ? "+" : "";
    }

    ChannelMember withUser(ChatUser newUser) {
        return new ChannelMember(newUser, operator, voiced, keys);
    }

    ChannelMember withKeys(Map<String, String> newKeys) {
        return new ChannelMember(user, operator, voiced, newKeys);
    }
}
