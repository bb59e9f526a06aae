package dev.rejoin.lobby.adapter.gamespy.report;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.state.Availability;
import dev.rejoin.wire.gamespy.report.ToHost;
import org.springframework.stereotype.Component;

/** Answers a game that asks, as it starts, whether its online service is there. */
@Component
class AvailabilityChecks {
    private final LiveTable<Availability> availability;
    private final GameCatalogue catalogue;
    private final Sanctions sanctions;
    private final ReportingSupport support;

    AvailabilityChecks(LiveTables tables, GameCatalogue catalogue, Sanctions sanctions, ReportingSupport support) {
        this.availability = Availability.table(tables);
        this.catalogue = catalogue;
        this.sanctions = sanctions;
        this.support = support;
    }

    void answer(HostEndpoint asker, String gamename) {
        if (support.admits(asker)) {
            support.offloadFor(asker.address(), () -> asker.send(new ToHost.Availability(statusFor(asker, gamename))));
        }
    }

    /** Silence would pass for "available", so a game that we do not serve is told that it is not. */
    private int statusFor(HostEndpoint asker, String gamename) {
        Game game = catalogue.byGamename(gamename).orElse(null);
        if (game == null) {
            support.unknownGame(gamename);
            return ToHost.Availability.RETIRED;
        }
        sanctions.requireNotBanned(game, asker.address().getAddress());
        return switch (availability
                .get(game, Availability.KEY)
                .orElse(Availability.AVAILABLE)
                .status()) {
            case AVAILABLE -> ToHost.Availability.AVAILABLE;
            case MAINTENANCE -> ToHost.Availability.DOWN_FOR_NOW;
            case RETIRED -> ToHost.Availability.RETIRED;
        };
    }
}
