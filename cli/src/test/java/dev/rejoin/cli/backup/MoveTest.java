package dev.rejoin.cli.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.cli.Deployment;
import dev.rejoin.cli.User;
import dev.rejoin.cli.serve.Instance;
import dev.rejoin.cli.serve.Plan;
import dev.rejoin.match.persist.CdKeyPlayers;
import dev.rejoin.platform.live.App;
import dev.rejoin.testkit.Http;
import dev.rejoin.wire.gamespy.stats.ToStats;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A community moves from the embedded database to an external one, from a backup that was taken while it played. */
class MoveTest {
    private static final String BOARD = "/v1/boards/score?level=load_BO";

    @TempDir
    Path folder;

    @Test
    void playersFindEverythingAfterTheMove() throws Exception {
        String data = folder.resolve("old").toString();
        Path backup = folder.resolve("live.zip");
        AtomicInteger played = new AtomicInteger();
        User tony;
        User bam;
        int acknowledged;
        int byCdKey;
        try (Instance old = new Instance(
                Plan.onFreePorts(Path.of(data), Map.of("rejoin.db.url", "", "rejoin.limits.exempt", "127.0.0.1")),
                Deployment.QUICK_HASHES)) {
            old.start(step -> {});
            Http visitor = new Http(old.url() + "/g/thug2");
            tony = User.signUp(visitor, "Tony");
            bam = User.signUp(visitor, "Bam");
            tony.befriend(bam);
            admin(data, "mute", "" + bam.id(), "--reason", "Language");
            admin(data, "ban", "2001:db8::7", "--reason", "Spam");
            admin(
                    data,
                    "motd-file",
                    Files.write(folder.resolve("motd.dat"), new byte[] {0, '\t', '\\', -1})
                            .toString());
            admin(data, "persistent", "" + tony.id(), "--type", "0", "--index", "1", "--base64", "AAlc/w==");
            byCdKey = cdKeyPlayer(old, "Kareem");
            admin(data, "persistent", "" + byCdKey, "--type", "1", "--index", "0", "--base64", "a2V5");
            await().untilAsserted(
                            () -> assertThat(admin(data, "audit")).contains("mute", "ban", "motd-file", "persistent"));
            AtomicBoolean playing = new AtomicBoolean(true);
            CompletableFuture<Void> evening = CompletableFuture.runAsync(() -> {
                while (playing.get()) {
                    play(tony, bam, played.get() + 1);
                    played.incrementAndGet();
                }
            });
            try {
                await().atMost(Duration.ofMinutes(1)).until(() -> played.get() > 5 || evening.isDone());
                acknowledged = played.get();
                Deployment.run("backup", backup.toString(), "--data", data).expectSuccess();
            } finally {
                playing.set(false);
                evening.join();
            }
            Deployment.run("restore", backup.toString(), "--data", data, "--replace")
                    .expectFailure("Rejoin is running");
        }
        assertThat(Deployment.run("backup", folder.resolve("stopped.zip").toString(), "--data", data)
                        .expectSuccess())
                .contains("thug1", "thug2");

        // The shared instance has a thug2 of its own, so another serves the restored one.
        Place place = new Place(folder);
        place.run("restore", backup, "--game", "thug2").expectSuccess();
        int results = Integer.parseInt(place.texts("thug2", "SELECT count(finished_at) FROM match.match")
                .get(0));
        assertThat(results).isBetween(acknowledged, played.get());
        assertThat(place.texts("thug2", "SELECT matches FROM match.standing"))
                .containsExactly("" + results, "" + results);
        try (Instance moved = new Instance(Plan.onFreePorts(place.data, place.settings), Deployment.QUICK_HASHES)) {
            moved.start(step -> {});
            Http visitor = new Http(moved.url() + "/g/thug2");
            bam.via(visitor).http().get("/v1/profiles/me").expect(200);
            User back = User.logIn(visitor, tony.id(), "game");
            assertThat(back.http().get("/v1/friends").body()).contains("Bam");
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() ->
                            assertThat(visitor.get(BOARD).body()).contains("Tony", "Bam", ":" + (1000 + results)));
            String newData = place.data.toString();
            bam.via(visitor)
                    .http()
                    .post("/v1/messages", Map.of("to", tony.id(), "text", "hi"))
                    .expectProblem(403, "muted", "Language");
            assertThat(admin(newData, "bans")).contains("2001:db8::7/128", "Spam");
            assertThat(admin(newData, "motd-file")).contains("4 bytes");
            assertThat(admin(newData, "persistent", "" + tony.id(), "--json")).contains("AAlc/w==");
            assertThat(cdKeyPlayer(moved, "Elissa")).isGreaterThan(byCdKey);
            assertThat(cdKeyPlayer(moved, "Kareem")).isEqualTo(byCdKey);
            assertThat(admin(newData, "persistent", "" + byCdKey, "--json")).contains("a2V5");
            assertThat(admin(newData, "audit")).contains("mute", "ban", "motd-file", "persistent");

            User newcomer = User.signUp(visitor, "Rodney");
            assertThat(newcomer.id()).isGreaterThan(bam.id());
            play(back, newcomer, 1);
        }
    }

    private static String admin(String data, String command, String... arguments) {
        return Deployment.run(Stream.concat(Stream.of("admin", "--data", data, command, "thug2"), Stream.of(arguments))
                        .toArray(String[]::new))
                .expectSuccess();
    }

    private static int cdKeyPlayer(Instance instance, String nick) {
        return instance.application(App.MATCH)
                .getBean(CdKeyPlayers.class)
                .findOrAdd(
                        instance.catalogue().byId("thug2").orElseThrow(),
                        new ToStats.CdKey(nick, "0a".repeat(16)),
                        InetAddress.getLoopbackAddress());
    }

    private static void play(User host, User guest, int round) {
        host.play(guest, "load_BO", 1000 + round, round);
    }
}
