package dev.rejoin.lobby.server;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How a server reports to us. */
public enum ReportingProtocol {
    @JsonProperty("rejoin")
    REJOIN(QueryProtocol.REJOIN),
    @JsonProperty("gamespy")
    GAMESPY(QueryProtocol.QR2),
    @JsonProperty("quakeworld")
    QUAKEWORLD(QueryProtocol.QUAKEWORLD);

    final QueryProtocol usualQueryProtocol;

    ReportingProtocol(QueryProtocol usualQueryProtocol) {
        this.usualQueryProtocol = usualQueryProtocol;
    }
}
