package dev.rejoin.lobby.server;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How a server reports to us. */
public enum ReportingProtocol {
    @JsonProperty("rejoin")
    REJOIN,
    @JsonProperty("gamespy")
    GAMESPY,
    @JsonProperty("quakeworld")
    QUAKEWORLD
}
