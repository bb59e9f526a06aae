package dev.rejoin.lobby.server;

import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.annotation.EnumNaming;

/** How a server reports to us. */
@EnumNaming(EnumNamingStrategies.LowerCaseStrategy.class)
public enum ReportingProtocol {
    REJOIN(QueryProtocol.REJOIN),
    GAMESPY(QueryProtocol.QR2),
    QUAKEWORLD(QueryProtocol.QUAKEWORLD);

    final QueryProtocol usualQueryProtocol;

    ReportingProtocol(QueryProtocol usualQueryProtocol) {
        this.usualQueryProtocol = usualQueryProtocol;
    }
}
