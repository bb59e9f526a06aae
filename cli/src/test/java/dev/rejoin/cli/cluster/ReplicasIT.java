package dev.rejoin.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.Child;
import dev.rejoin.cli.Deployment;
import dev.rejoin.cli.demo.Story;
import dev.rejoin.platform.api.Ids;
import dev.rejoin.platform.live.App;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Separate processes, while nothing goes wrong. */
class ReplicasIT {
    @Test
    void theEveningIsPlayedAcrossReplicas() throws IOException {
        try (Balancer balancer = new Balancer(Cluster.shared().replicas(App.GATEWAY))) {
            Story.assertWholeEvening(
                    Deployment.run("demo", "--url", balancer.url()).expectSuccess());
        }
    }

    @Test
    void replicasThatStartTogetherMigrateOnce() throws IOException {
        List<String> log = Cluster.shared().postgres().log().lines().toList();

        assertThat(log)
                .filteredOn(line -> line.contains("CREATE DATABASE \"rejoin_thug2\""))
                .hasSize(1);
        for (String schema : List.of("motd", "profile", "match")) {
            assertThat(log)
                    .filteredOn(line -> line.matches("rejoin_thug2 .*CREATE SCHEMA IF NOT EXISTS " + schema))
                    .hasSize(1);
        }
        assertThat(log).noneMatch(line -> line.contains("already exists"));
    }

    @ParameterizedTest
    @EnumSource(App.class)
    void anApplicationRefusesToStartWithoutRedisInOneLine(App app) {
        try (Child alone = Node.launch(app, Map.of("rejoin.secret", Ids.secret(), "server.port", "0"))) {
            assertThat(alone.expectExit(1)).hasLineCount(1).contains("REJOIN_REDIS_URL");
        }
    }
}
