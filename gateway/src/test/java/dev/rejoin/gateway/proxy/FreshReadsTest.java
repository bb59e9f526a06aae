package dev.rejoin.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.gateway.http.Reply;
import dev.rejoin.gateway.route.Routes;
import dev.rejoin.gateway.route.Visit;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.TestSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class FreshReadsTest {
    private final ManualTime time = new ManualTime();
    private final Limits limits = new Limits(TestSettings.of(Map.of("rejoin.limits.uncached-reads-per-address", "1")));
    private final FreshReads reads = new FreshReads(new RateLimiter(limits, time), limits, time);

    @Test
    void anAddressWaitsForSoManyListsAtOnceAndEvenAFailedOneFreesItsPlace() {
        CompletableFuture<Reply> slow = new CompletableFuture<>();
        assertThat(reads.admit(visit("192.0.2.1"), () -> slow)).isNotDone();

        assertThatThrownBy(() -> quickRead("192.0.2.1")).hasMessageContaining("uncached-reads-per-address");
        assertThat(quickRead("192.0.2.2")).isEqualTo(200);
        slow.completeExceptionally(new IOException("down"));
        assertThat(quickRead("192.0.2.1")).isEqualTo(200);
    }

    private int quickRead(String from) {
        return reads.admit(visit(from), () -> CompletableFuture.completedFuture(Reply.of(200)))
                .join()
                .status();
    }

    private static Visit visit(String from) {
        InetAddress address = Addresses.parseIp(from).orElseThrow();
        return new Visit(Routes.OPENAPI, null, "/v1/servers?limit=1", address, "", address, "", null);
    }
}
