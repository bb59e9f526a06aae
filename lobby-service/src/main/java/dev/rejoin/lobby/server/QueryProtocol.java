package dev.rejoin.lobby.server;

import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.annotation.EnumNaming;

/** What a server speaks to those who ping it or ask it for its state. */
@EnumNaming(EnumNamingStrategies.LowerCaseStrategy.class)
public enum QueryProtocol {
    REJOIN,
    QR1,
    QR2,
    QUAKEWORLD
}
