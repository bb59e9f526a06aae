package dev.rejoin.platform.live;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What friends are told that a player is doing, from the least present to the most. */
public enum Status {
    @JsonProperty("offline")
    OFFLINE,
    @JsonProperty("away")
    AWAY,
    @JsonProperty("online")
    ONLINE,
    @JsonProperty("playing")
    PLAYING
}
