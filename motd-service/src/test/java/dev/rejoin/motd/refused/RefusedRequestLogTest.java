package dev.rejoin.motd.refused;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.motd.MotdApplication;
import dev.rejoin.testkit.ServiceRig;
import dev.rejoin.testkit.TestPostgres;
import org.junit.jupiter.api.Test;

class RefusedRequestLogTest {
    private static final ServiceRig RIG = new ServiceRig(App.MOTD, MotdApplication.class, TestPostgres.settings());

    @Test
    void repeatsAddUpAndAFloodOnOnePortIsBounded() {
        RefusedRequests refused = RIG.bean(RefusedRequests.class);
        RefusedRequestLog log = RIG.bean(RefusedRequestLog.class);
        for (int second = 0; second < 3; second++) {
            refused.add(WellKnownPort.GAMESPY_BROWSING, "a\u001bb", "bad-filter", second + "x".repeat(1000));
            for (int i = 0; i < 1000; i++) {
                refused.unknownGame(WellKnownPort.GAMESPY_CHAT, second + "-" + i);
            }
            RIG.time.advanceSeconds(1);
        }

        await().untilAsserted(() -> assertThat(log.entries())
                .hasSize(RefusedRequestLog.KINDS_PER_PORT + 1)
                .extracting(
                        RefusedRequestLog.Entry::gamename,
                        RefusedRequestLog.Entry::count,
                        RefusedRequestLog.Entry::detail)
                .startsWith(tuple("a?b", 3L, "2" + "x".repeat(299))));
    }
}
