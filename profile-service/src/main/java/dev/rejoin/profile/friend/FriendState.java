package dev.rejoin.profile.friend;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How another player stands on someone's friend list. */
public enum FriendState {
    @JsonProperty("friend")
    FRIEND,
    @JsonProperty("incoming")
    INCOMING,
    @JsonProperty("outgoing")
    OUTGOING
}
