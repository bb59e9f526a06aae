package dev.rejoin.simulation.demo;

import dev.rejoin.client.HostedServer;
import dev.rejoin.client.Presence;
import dev.rejoin.client.ServerSettings;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import java.io.IOException;

/** A ported game's player does what the API allows and a retail game could not take. */
final class PortedPlayerDemo {
    private static final String LONG_MAP = "Park ".repeat(11) + "Plaza";

    private PortedPlayerDemo() {}

    static void meet(Game game, RetailPlayer player, Narrator narrator) throws IOException {
        narrator.step("A stranger on HTTP cannot crash the game");
        Thug2Checks checks = new Thug2Checks(narrator);
        try (DemoPlayer stranger = new DemoPlayer(player.endpoints.gateway().resolve("/g/" + game.id()), "Stranger")) {
            stranger.logIn();
            stranger.client.friends().add(player.id());
            player.gp().awaitFrom(stranger.id, BuddyMessage.REQUEST);
            // The game does this by itself.
            player.gp().authorise(stranger.id);
            stranger.client.friends().setPresence(Presence.Status.PLAYING, "Skating");
            BuddyStatus status =
                    player.awaitStatus(stranger.id, checks, seen -> seen.text().equals("Skating"));
            narrator.say("%s is playing, and %s's game gets status %d, as there is no address to join"
                    .formatted(stranger.name, player.name, status.code()));

            String name = "Park " + stranger.id;
            try (HostedServer hosted = stranger.client
                    .servers()
                    .host(new ServerSettings(name, 5150, 8)
                            .dedicated(true)
                            .map(LONG_MAP)
                            .mode(LONG_MAP))) {
                ListEntry found =
                        narrator.eventually("the stranger's server in the list", () -> player.findServer("", name));
                String map = checks.server(found.keys()).getOrDefault("mapname", "");
                narrator.say("A map name of %d characters reaches the game as %d"
                        .formatted(LONG_MAP.length(), map.length()));
            }
            stranger.client.friends().remove(player.id());
        }
    }
}
