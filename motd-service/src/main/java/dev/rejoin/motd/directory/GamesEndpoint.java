package dev.rejoin.motd.directory;

import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.Availability;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import java.util.List;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.stereotype.Component;

/** The games that are served, and the files that are not. It needs no database. */
@Component
@Endpoint(id = "games")
class GamesEndpoint {
    private final GameCatalogue catalogue;
    private final PlayerCounts players;
    private final LiveTable<Availability> availability;

    record Item(String id, String name, List<String> hostnames, Availability.State status, int playersOnline) {}

    record Overview(List<Item> items, List<String> mistakes) {}

    GamesEndpoint(GameCatalogue catalogue, PlayerCounts players, LiveTables tables) {
        this.catalogue = catalogue;
        this.players = players;
        this.availability = Availability.table(tables);
    }

    @ReadOperation
    Overview list() {
        return new Overview(
                catalogue.all().stream()
                        .map(game -> new Item(
                                game.id(),
                                game.name(),
                                game.hostnames(),
                                availability
                                        .get(game, Availability.KEY)
                                        .orElse(Availability.AVAILABLE)
                                        .status(),
                                players.online(game)))
                        .toList(),
                catalogue.mistakes());
    }
}
