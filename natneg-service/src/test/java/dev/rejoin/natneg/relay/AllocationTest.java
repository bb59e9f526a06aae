package dev.rejoin.natneg.relay;

import static dev.rejoin.natneg.NatnegRig.RIG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.platform.backplane.Records;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.ServiceRig;
import dev.rejoin.testkit.ServiceRig.Player;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;

class AllocationTest extends RelayFixture {
    private static final Records.Table LEASES = new Records.Table(Records.NO_GAME, "relay-replicas");
    private static final JoinRelays.Allocation LEFT_BEHIND = new JoinRelays.Allocation(
            "r", "killed", new RelayAddresses(List.of("192.0.2.9"), true), 24000, List.of("a", "b"));

    private final LiveTable<JoinRelays.Allocation> allocations =
            RIG.bean(LiveTables.class).lasting("relays", JoinRelays.Allocation.class);

    @Test
    void theOtherSideIsToldOnceWithATicketOfItsOwn() {
        JsonNode hosts = access(host);
        assertThat(access(host)).isEqualTo(hosts);
        assertThat(RIG.takeEvents(host)).isEmpty();
        assertThat(RIG.takeEvents(joiner)).singleElement().satisfies(event -> {
            assertThat(event.get("type").asString()).isEqualTo("nat.relay");
            assertThat(route).contains(event.get("join").asString());
            assertThat(event.get("relay")).isEqualTo(access(joiner)).isNotEqualTo(hosts);
        });
        assertThat(post(host.http(), accept(host, joiner)).expect(200).get("address"))
                .isNotEqualTo(hosts.get("address"));
    }

    @Test
    void nobodyElseGetsATicket() {
        post(RIG.logIn(game, "Stranger").http(), route).expectProblem(403, "forbidden", "two sessions");
        post(RIG.visitor(game), route).expectProblem(401, "no-session");
        post(host.http(), "/v1/nat/other/relay").expectProblem(404, "not-found");
    }

    @Test
    void quotasCountOpenRelays() {
        for (int i = 0; i < 3; i++) {
            post(host.http(), accept(host, joiner)).expect(200);
        }
        post(host.http(), route).expectProblem(429, "rate-limited", "relays-per-account");
        access(joiner);
        access(host);
        post(joiner.http(), accept(host, joiner)).expect(200);
        Player third = RIG.logIn(game, "Third");
        String next = accept(host, third);
        post(third.http(), next).expectProblem(429, "rate-limited", "relays-per-address");
        post(third.http().with(InternalHeaders.ADDRESS, "192.0.2.2"), next).expect(200);
        RIG.time.advanceSeconds(61);
        post(host.http(), accept(host, joiner)).expect(200);
    }

    @Test
    void requestsToTwoReplicasAtOnceGiveOneRelay() {
        try (ConfigurableApplicationContext replica = RIG.startReplica()) {
            List<Http> callers = List.of(
                    host.http(),
                    joiner.http(),
                    ServiceRig.via(replica, host.http()),
                    ServiceRig.via(replica, joiner.http()));
            for (int round = 0; round < 5; round++) {
                String contested = accept(host, joiner);
                List<JsonNode> answers =
                        Race.run(8, i -> post(callers.get(i % 4), contested).expect(200));
                assertThat(answers.stream().map(answer -> answer.get("address")).distinct())
                        .hasSize(1);
                assertThat(answers.stream().distinct()).hasSize(2);
                assertThat(Stream.of(RIG.bean(MeterRegistry.class), replica.getBean(MeterRegistry.class))
                                .flatMap(meters ->
                                        meters.find("rejoin.relay.open").tag("game", game.id()).gauges().stream())
                                .mapToDouble(gauge -> gauge.value())
                                .sum())
                        .isEqualTo(1);
                RIG.time.advanceSeconds(61);
            }
        }
    }

    @Test
    void aStoppingReplicaLetsItsRelaysFinish() throws IOException {
        ConfigurableApplicationContext replica = RIG.startReplica();
        RelayPool pool = replica.getBean(RelayPool.class);
        RelayUser a = user(post(ServiceRig.via(replica, host.http()), route).expect(200))
                .bind();
        CompletableFuture<Void> stopped = CompletableFuture.runAsync(replica::close, task -> new Thread(task).start());
        await().until(() -> !pool.isRunning());
        RIG.time.advanceSeconds(40);
        user(access(joiner)).bind().expectFrom(a, "still relayed");
        assertThat(stopped).isNotDone();
        RIG.time.advanceSeconds(61);
        assertThat(stopped).succeedsWithin(Duration.ofSeconds(30));
    }

    @Test
    void aDeadReplicasRelayIsMadeAnew() throws IOException {

        RIG.backplane
                .records()
                .replace(
                        LEASES,
                        "killed",
                        Records.ABSENT,
                        "{}",
                        RIG.time.instant().plusSeconds(5))
                .join();
        allocations.put(game, route.split("/", -1)[3], LEFT_BEHIND);
        allocations.put(game, "forgotten", LEFT_BEHIND);
        assertThat(access(host).get("address").asString()).isEqualTo("192.0.2.9:24000");
        RIG.time.advanceSeconds(5);
        RelayUser a = user(access(host)).bind();
        user(RIG.takeEvents(joiner).get(1).get("relay")).bind().expectFrom(a, "again");
        RIG.time.advanceSeconds(61);
        assertThat(allocations.count(game)).isZero();
    }

    @Test
    void aLiveReplicasRelayOutlastsTheLossOfAllLeases() {
        try (ConfigurableApplicationContext replica = RIG.startReplica(Map.of(RelayProperties.DRAIN_TIMEOUT, "0"))) {
            RIG.time.advanceSeconds(1);
            JsonNode address = post(ServiceRig.via(replica, host.http()), route)
                    .expect(200)
                    .get("address");
            loseLeases();
            assertThat(access(joiner).get("address")).isEqualTo(address);
            RIG.time.advanceSeconds(50);
            assertThat(access(joiner).get("address")).isEqualTo(address);
        }
    }

    @Test
    void aDeadReplicasRelaysAreForgottenThoughItsLeaseWasLost() {
        RIG.time.advanceSeconds(1);
        allocations.put(game, route.split("/", -1)[3], LEFT_BEHIND);
        allocations.put(game, "forgotten", LEFT_BEHIND);
        loseLeases();
        RIG.time.advanceSeconds(6);
        assertThat(access(host).get("address").asString()).isNotEqualTo("192.0.2.9:24000");
        RIG.time.advanceSeconds(61);
        assertThat(allocations.count(game)).isZero();
    }

    /** As when a cluster loses its home shard, and the game's own goes on. */
    private static void loseLeases() {
        Records records = RIG.backplane.records();
        records.list(LEASES)
                .join()
                .forEach(lease -> records.replace(LEASES, lease.key(), lease.version(), null, Records.NEVER)
                        .join());
    }
}
