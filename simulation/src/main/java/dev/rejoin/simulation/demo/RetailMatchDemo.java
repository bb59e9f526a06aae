package dev.rejoin.simulation.demo;

import dev.rejoin.client.RejoinClient;
import dev.rejoin.client.Stats;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.Level;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.stats.StatsProofs;
import dev.rejoin.wire.gamespy.stats.ToStats;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A retail host reports a match, and the ratings are read in each of the three places that have them. */
final class RetailMatchDemo {
    private static final String LISTS_HOST = "gamestats.gamespy.com";
    private static final int SHOWN = 5;
    private static final int MATCH = 1;
    private final Game game;
    private final Level level;
    private final RetailPlayer host;
    private final RetailPlayer guest;
    private final Narrator narrator;
    private final Thug2Checks checks;

    RetailMatchDemo(Game game, RetailPlayer host, RetailPlayer guest, Narrator narrator) {
        this.game = game;
        this.host = host;
        this.guest = guest;
        this.narrator = narrator;
        this.checks = new Thug2Checks(narrator);
        this.level = game.level(Level.checksumOf("load_BO")).orElseThrow();
    }

    void play() throws IOException {
        narrator.step("A snapshot with both players' answers");
        List<RetailPlayer> players = List.of(host, guest);
        try (RetailStatsConnection hosting = new RetailStatsConnection(host);
                RetailStatsConnection reading = new RetailStatsConnection(guest)) {
            report(hosting);
            narrator.step("Ratings in persistent data");
            for (RetailPlayer player : players) {
                readOwn(reading, player);
            }
        }
        narrator.step("Ratings in the top list");
        readTopList(players);
        narrator.step("Ratings in the HTTP API");
        try (RejoinClient visitor = RejoinClient.create(host.endpoints.gateway().resolve("/g/" + game.id()))) {
            for (RetailPlayer player : players) {
                Stats stats = narrator.eventually(
                        player.name + "'s match in the API",
                        () -> Optional.of(visitor.matches().stats(player.id())).filter(found -> found.matches() > 0));
                narrator.say("/v1/stats/%d: %s has rating %d"
                        .formatted(
                                player.id(), visitor.profiles().get(player.id()).name(), stats.rating()));
            }
        }
    }

    private void report(RetailStatsConnection link) throws IOException {
        link.send(new ToStats.NewGame(link.number, MATCH));
        narrator.say(host.name + " has the challenge " + StatsProofs.playerChallenge(link.number)
                + ", which each player answers with their password");
        BackslashPairs snapshot = BackslashPairs.of("hostname", "Boston session")
                .with("mapname", level.name())
                .with("mapcrc", level.checksum())
                .with("gametype", "Trick Attack")
                .with("maxplayers", 8)
                .with("highscore", 0)
                .with(row(0, host, 2300, link))
                .with(row(1, guest, 1994, link));
        link.send(new ToStats.Snapshot(link.number, MATCH, true, snapshot));
        narrator.say(host.name + " reports Trick Attack on " + level.name() + ", and the protocol has no reply");
    }

    private static BackslashPairs row(int index, RetailPlayer player, int score, RetailStatsConnection link) {
        return BackslashPairs.of("player_" + index, player.name)
                .with("pid_" + index, player.id())
                .with("score_" + index, score)
                .with("combo_" + index, 500)
                .with("auth_" + index, StatsProofs.ofPlayer(player.password, link.number));
    }

    /** Index 0 has the rating, and the levels follow in the game file's order. */
    private void readOwn(RetailStatsConnection link, RetailPlayer player) throws IOException {
        int played = game.levels().indexOf(level) + 1;
        List<String> slots = narrator.eventually(
                "a ranked match for " + player.name,
                () -> Optional.of(link.readPersonalStats(
                                player.id(), game.levels().size()))
                        // Each slot is a request of its own, and the result may come in between two.
                        .filter(read ->
                                isPositive(read.get(0), "Rating") && isPositive(read.get(played), "HighScore")));
        for (int index = 0; index < slots.size(); index++) {
            checks.personalStats(index, slots.get(index));
        }
        narrator.say(player.name + ": " + slots.get(0) + ", and on " + level.name() + " " + slots.get(played));
    }

    private static boolean isPositive(String slot, String key) {
        return BackslashPairs.parse(slot).integer(key).orElse(0) > 0;
    }

    private List<String> fetchTopList(String name) throws IOException {
        return checks.topList(
                name,
                guest.endpoints.fetch(LISTS_HOST, "/" + guest.title.webFolder() + "/" + name),
                game.levels().stream().map(Level::checksum).toList());
    }

    private void readTopList(List<RetailPlayer> players) throws IOException {
        for (String name : List.of("hs_at.txt", "bc_at.txt", "hs_mo.txt", "bc_mo.txt")) {
            fetchTopList(name);
        }
        String path = "/" + guest.title.webFolder() + "/ratings.txt";
        List<String> lines = narrator.eventually(
                "both players in " + path,
                () -> Optional.of(fetchTopList("ratings.txt"))
                        // Where others have played, the two need not make the list.
                        .filter(list -> list.size() > SHOWN
                                || players.stream()
                                        .allMatch(player ->
                                                list.stream().anyMatch(line -> line.endsWith(":" + player.name)))));
        narrator.say("http://" + LISTS_HOST + path + " starts:");
        lines.stream().limit(SHOWN).forEach(narrator::say);
    }
}
