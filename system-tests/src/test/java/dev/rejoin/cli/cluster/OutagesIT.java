package dev.rejoin.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Reply;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.testkit.TestRedis;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Separate processes that are stopped and killed, with traffic running. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OutagesIT {
    private static final Map<App, String> ROUTES = Map.of(
            App.GATEWAY, "/v1/events?wait=0",
            App.MOTD, "/v1/motd",
            App.PROFILE, "/v1/profiles/me",
            App.LOBBY, "/v1/rooms/us-east/members",
            App.NATNEG, "/v1/nat/none/candidates",
            App.MATCH, "/v1/matches?profile=");

    private Cluster cluster;
    private BackgroundTraffic traffic;

    @BeforeEach
    void startTraffic() throws IOException {
        cluster = Cluster.shared();
        cluster.addGame(
                BackgroundTraffic.GAME,
                TestGames.copyOfThug2(BackgroundTraffic.GAME).replace("inbox: 20", "inbox: 1000"));
        traffic = new BackgroundTraffic(cluster);
    }

    @AfterEach
    void stop() {
        if (traffic != null) {
            traffic.close();
            assertThat(traffic.errors()).allMatch(error -> error.startsWith("503 "));
            cluster.nodes()
                    .forEach(replicaProcess -> assertThat(replicaProcess.output())
                            .doesNotContain(TestRedis.PASSWORD, SystemPostgres.PASSWORD, HttpPlayer.PASSWORD));
        }
    }

    /** One story, and the last, as starting processes is most of the time. */
    @Test
    @Order(Integer.MAX_VALUE)
    void replicasAndThenWholeServicesGoDownAndNothingIsLost() throws InterruptedException {
        restartTheFirstReplicasWithoutAnError();
        Stream.of(App.values()).forEach(app -> cluster.replicas(app).get(1).kill());
        traffic.awaitProgress();
        start(cluster.replicas(App.GATEWAY).get(1));
        takeEachServiceDownAlone();
        traffic.assertNothingLostOrDoubled();
    }

    private void restartTheFirstReplicasWithoutAnError() {
        CompletableFuture<Reply> parked = HttpPlayer.signUp(cluster.visitor(BackgroundTraffic.GAME, 0), "Idle")
                .http()
                .sendAsync("GET", "/v1/events?wait=30", null);
        traffic.awaitProgress();
        Stream.of(App.values())
                .map(app -> CompletableFuture.runAsync(
                        cluster.replicas(app).get(0)::stop, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(parked).isCompleted();
        assertThat(parked.join().expect(200).get("events")).isEmpty();
        cluster.startWhatIsDown();
        traffic.awaitProgress();
        assertThat(traffic.errors()).isEmpty();
    }

    private void takeEachServiceDownAlone() {
        int id = HttpPlayer.signUp(cluster.visitor(BackgroundTraffic.GAME, 1), "Onlooker")
                .id();
        // A companion does not expire while the replicas start.
        HttpPlayer httpPlayer = HttpPlayer.logIn(cluster.visitor(BackgroundTraffic.GAME, 1), id, "companion");
        for (App down : EnumSet.complementOf(EnumSet.of(App.GATEWAY))) {
            List<String> earlier = traffic.errors();
            takeDown(down, httpPlayer);
            start(cluster.replicas(down).get(0));
            traffic.awaitProgress();
            List<String> errors = new ArrayList<>(traffic.errors());
            earlier.forEach(errors::remove);
            assertThat(errors).isNotEmpty().allMatch(error -> error.contains(down.id() + "-service"));
        }
    }

    private static void start(ReplicaProcess replicaProcess) {
        replicaProcess.startUnlessRunning();
        replicaProcess.awaitStart();
    }

    private void takeDown(App down, HttpPlayer httpPlayer) {
        httpPlayer.http().put("/v1/rooms/us-east/members/me").expect(204);
        cluster.replicas(down).get(0).stop();

        // The gateway's cache still answers for a second.
        await().untilAsserted(() -> ask(httpPlayer, down).expectProblem(503, "unavailable", down.id() + "-service"));
        EnumSet.complementOf(EnumSet.of(down))
                .forEach(app -> ask(httpPlayer, app).expect(app == App.NATNEG ? 404 : 200));
    }

    /** Live state is untouched, so nobody needs a resync. */
    @Test
    void everythingRecoversFromACrashOfPostgres() throws InterruptedException {
        cluster.postgres().stop();
        await().atMost(Duration.ofSeconds(30))
                .until(() -> traffic.errors().stream()
                                .filter(error -> error.contains("database"))
                                .count()
                        > 5);
        cluster.postgres().start();

        traffic.assertNothingLostOrDoubled();
    }

    @Test
    void everythingRecoversWhenRedisComesBackEmpty() throws InterruptedException {
        cluster.redis().close();
        await().atMost(Duration.ofSeconds(30))
                .until(() -> traffic.errors().stream().anyMatch(error -> error.contains("backplane")));
        // These two use the backplane as they start.
        Stream.of(App.NATNEG, App.MOTD)
                .forEach(app -> cluster.replicas(app).get(0).kill());
        cluster.startApplications();
        cluster.redis().start();
        awaitResyncs(1);
        cluster.redis().call("FLUSHALL");
        awaitResyncs(2);

        traffic.assertNoWriteLostOrDoubled();
        Http visitor = cluster.visitor(BackgroundTraffic.GAME, 0);
        await().untilAsserted(() -> {
            assertThat(visitor.get("/v1/servers").items()).hasSize(1);
            assertThat(visitor.get("/v1/game").expect(200).get("stun")).hasSize(2);
        });
    }

    /** And until events of every kind have come again. */
    private void awaitResyncs(int count) {
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            List<String> heard = List.copyOf(traffic.heard());
            assertThat(Collections.frequency(heard, "resync")).isEqualTo(count);
            assertThat(heard.subList(heard.lastIndexOf("resync"), heard.size()))
                    .map(event -> event.split(" ", 2)[0])
                    .contains("room.chat", "room.joined", "message", "match.finished", "nat.candidates");
        });
    }

    private static Reply ask(HttpPlayer httpPlayer, App app) {
        return app == App.NATNEG
                ? httpPlayer.http().put(ROUTES.get(app), Map.of("candidates", List.of("127.0.0.1:5150")))
                : httpPlayer.http().get(ROUTES.get(app) + (app == App.MATCH ? httpPlayer.id() : ""));
    }
}
