package dev.rejoin.lobby.server;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What a server speaks to those who ping it or ask it for its state. */
public enum QueryProtocol {
    @JsonProperty("rejoin")
    REJOIN,
    @JsonProperty("qr1")
    QR1,
    @JsonProperty("qr2")
    QR2,
    @JsonProperty("quakeworld")
    QUAKEWORLD
}
