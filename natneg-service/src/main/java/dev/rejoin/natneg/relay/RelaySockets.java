package dev.rejoin.natneg.relay;

import dev.rejoin.contracts.game.Game;
import java.io.IOException;
import java.time.Duration;

/** The sockets that carry a relay's datagrams. */
public interface RelaySockets {
    interface Socket {
        int port();

        /** Of the quieter side. */
        Duration silence();

        /** The port is free when this returns. */
        void close();
    }

    RelayAddresses addresses();

    /** Opens the port, or any free one for 0, and forwards between the two sides that are admitted. */
    Socket open(Game game, int port, RelayAdmission admission) throws IOException;
}
