package dev.rejoin.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.gateway.route.ApiOperations;
import dev.rejoin.gateway.route.RoutedRequest;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.TestSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class UncachedReadLimiterTest {
    private final ManualTime time = new ManualTime();
    private final Limits limits = new Limits(TestSettings.of(Map.of("rejoin.limits.uncached-reads-per-address", "1")));
    private final UncachedReadLimiter reads = new UncachedReadLimiter(new RateLimiter(limits, time), limits, time);

    @Test
    void anAddressWaitsForSoManyListsAtOnceAndEvenAFailedOneFreesItsPlace() {
        CompletableFuture<Answer> slow = new CompletableFuture<>();
        assertThat(reads.admit(request("192.0.2.1"), () -> slow)).isNotDone();

        assertThatThrownBy(() -> quickRead("192.0.2.1")).hasMessageContaining("uncached-reads-per-address");
        assertThat(quickRead("192.0.2.2")).isEqualTo(200);
        slow.completeExceptionally(new IOException("down"));
        assertThat(quickRead("192.0.2.1")).isEqualTo(200);
    }

    private int quickRead(String from) {
        return reads.admit(request(from), () -> CompletableFuture.completedFuture(Answer.ok("text/plain", new byte[0])))
                .join()
                .status();
    }

    private static RoutedRequest request(String from) {
        InetAddress address = IpAddresses.parseIp(from).orElseThrow();
        return new RoutedRequest(
                ApiOperations.OPENAPI, null, "/v1/servers", "limit=1", new byte[0], address, "", address, "");
    }
}
