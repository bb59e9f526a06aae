package dev.rejoin.motd.adapter.admin;

import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.state.Availability;
import dev.rejoin.motd.directory.PlayerCounts;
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
