package dev.rejoin.simulation.demo;

import dev.rejoin.client.Event;
import dev.rejoin.client.Friend;
import dev.rejoin.client.Game;
import dev.rejoin.client.HostedServer;
import dev.rejoin.client.JoinRequest;
import dev.rejoin.client.Login;
import dev.rejoin.client.Profile;
import dev.rejoin.client.ProfileChange;
import dev.rejoin.client.RejoinException;
import dev.rejoin.client.Server;
import dev.rejoin.client.ServerSettings;
import dev.rejoin.contracts.api.IpAddresses;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** QuakeWorld as it was designed: accounts, ranks, and joins through the master. */
public final class QuakeWorldDemo {
    private final URI game;
    private final Consumer<Profile> trust;
    private final Narrator narrator;

    /** @param trust has an admin trust a host */
    public QuakeWorldDemo(URI game, Consumer<Profile> trust, Narrator narrator) {
        this.game = game;
        this.trust = trust;
        this.narrator = narrator;
    }

    public void play() throws IOException {
        narrator.step("Sign-up by name and password, and logging on by id");
        try (DemoPlayer host = DemoPlayer.withoutEmail(game, "DemoServer");
                DemoPlayer ranger = DemoPlayer.withoutEmail(game, "DemoRanger");
                DemoPlayer grunt = DemoPlayer.withoutEmail(game, "DemoGrunt");
                DemoPlayer ogre = DemoPlayer.withoutEmail(game, "DemoOgre")) {
            Game about = host.client.game();
            Profile owner = host.client
                    .logIn(Login.byProfileId(host.id, host.password).as(Login.Kind.SERVER))
                    .profile();
            for (DemoPlayer player : List.of(ranger, grunt, ogre)) {
                Profile profile = player.client
                        .logIn(Login.byProfileId(player.id, player.password))
                        .profile();
                narrator.say(profile.name() + " logs on as " + profile.id() + ": "
                        + about.ranks().get(profile.rank()) + ", rating " + profile.rating());
            }
            narrator.say(ranger.name + " sets their own pairs: "
                    + new TreeMap<>(ranger.client
                            .profiles()
                            .update(new ProfileChange().data("clan", "Slipgate").data("colour", "4"))
                            .data()));

            narrator.step("An admin trusts the host");
            trust.accept(owner);
            narrator.say(host.name + " has the protected pairs "
                    + host.client.profiles().me().protectedData());
            HostedServer open = host.client
                    .servers()
                    .host(new ServerSettings("Boot camp", 27_500, 8)
                            .dedicated(true)
                            .map("dm4"));
            HostedServer veterans = host.client
                    .servers()
                    .host(new ServerSettings("Veterans", 27_501, 8)
                            .dedicated(true)
                            .map("dm6")
                            .minRank(1));

            narrator.step("A refusal for rank");
            expectRefusedJoin(ranger, veterans);

            narrator.step("Frags");
            List.of(ranger, grunt, ogre).forEach(player -> join(host, player, open));
            fight(open, ranger, grunt, ogre, about.ports().containsKey("heartbeats"));

            narrator.step("A promotion, and admission");
            Event.RankChanged promotion = ranger.next(Event.RankChanged.class);
            narrator.say(ranger.name + " is promoted to " + promotion.name() + ", at rating " + promotion.rating());
            join(host, ranger, veterans);

            narrator.step("A friend sees the server");
            grunt.client.friends().add(ranger.id);
            ranger.client.friends().add(grunt.id);
            veterans.update(new ServerSettings().players(List.of(Server.Seat.of(ranger.id, ranger.name, 0L))));
            lookForFriend(grunt, veterans.id());
        }
    }

    private void expectRefusedJoin(DemoPlayer player, HostedServer server) {
        String code = "accepted";
        try {
            player.client.joins().request(new JoinRequest(server.id()));
        } catch (RejoinException e) {
            code = e.code();
            narrator.say(player.name + " asks for '" + server.server().name() + "': " + e.detail());
        }
        narrator.expect(code.equals("rank-not-allowed"), "rank-not-allowed, but: " + code);
    }

    private void join(DemoPlayer host, DemoPlayer player, HostedServer server) {
        String join = player.client
                .joins()
                .request(new JoinRequest(server.id()).port(27_001))
                .id();
        Event.JoinRequested request =
                host.next(Event.JoinRequested.class, event -> event.join().equals(join));
        host.client.joins().accept(join);
        narrator.expect(
                player.next(Event.JoinAnswered.class, event -> event.join().equals(join))
                        .accepted(),
                "an accepted join");
        narrator.say("'" + request.server().name() + "' admits "
                + request.profile().name() + ", of rank " + request.profile().rank() + ", from "
                + IpAddresses.format(
                        request.address().getAddress(), request.address().getPort()));
    }

    private void fight(HostedServer server, DemoPlayer ranger, DemoPlayer grunt, DemoPlayer ogre, boolean udp)
            throws IOException {
        report(server, ranger, grunt, "frags " + grunt.name);
        report(server, ranger, grunt, "frags " + grunt.name + " again");
        report(server, ranger, ranger, "falls into the lava");
        report(server, ogre, ranger, "frags the stronger " + ranger.name);

        int before = rating(ranger);
        server.frag(ranger.id, ogre.id);
        server.frag(ranger.id, ogre.id);
        ServerSettings news = new ServerSettings()
                .rule("fraglimit", "30")
                .players(List.of(
                        Server.Seat.of(ranger.id, ranger.name, 3L),
                        Server.Seat.of(grunt.id, grunt.name, 0L),
                        Server.Seat.of(ogre.id, ogre.name, 1L)));
        if (udp) {
            server.updateOverUdp(news);
        } else {
            server.update(news);
        }
        int after = narrator.eventually(
                "the last heartbeat's frags", () -> Optional.of(rating(ranger)).filter(now -> now > before));
        narrator.say((udp ? "One signed UDP packet" : "UDP is off, so HTTP")
                + " reports the rules, the roster and two frags of " + ogre.name + ": +" + (after - before));
    }

    private void report(HostedServer server, DemoPlayer killer, DemoPlayer victim, String action) {
        int before = rating(killer);
        server.frag(killer.id, victim.id);
        server.update(new ServerSettings());
        narrator.say(killer.name + " " + action + ": +" + (rating(killer) - before));
    }

    private void lookForFriend(DemoPlayer seeker, String serverId) {
        Friend friend = narrator.eventually(
                "the server in a friend's presence",
                () -> seeker.client.friends().list().stream()
                        .filter(found -> found.presence() != null
                                && serverId.equals(found.presence().server()))
                        .findFirst());
        Server server = seeker.client.servers().get(serverId);
        narrator.say(
                seeker.name + " sees " + friend.profile().name() + " on '" + server.name() + "', map " + server.map());
    }

    private static int rating(DemoPlayer player) {
        return player.client.matches().stats(player.id).rating();
    }
}
