package dev.rejoin.contracts.session;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What friends are told that a player is doing, from the least present to the most. */
public enum PresenceStatus {
    @JsonProperty("offline")
    OFFLINE,
    @JsonProperty("away")
    AWAY,
    @JsonProperty("online")
    ONLINE,
    @JsonProperty("playing")
    PLAYING
}
