package dev.rejoin.gateway.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.TestSettings;
import java.net.InetAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The totals, which a test over sockets would need a heap's worth of clients to reach. */
class ConnectionQuotasTest {
    private static final InetAddress PROXY = address(200);
    private static final int SMALL_HEAP = 256 << 20;
    private static final int REQUEST_BYTES = 64 << 10;

    private final Limits limits = new Limits(TestSettings.of(Map.of("rejoin.limits.http-connections", "12")));
    private final ConnectionQuotas quotas =
            new ConnectionQuotas(limits, new RateLimiter(limits, new ManualTime()), PROXY::equals, SMALL_HEAP);

    @Test
    void tenAddressesThatHoldAllTheyMayLeaveRoomForAnother() {
        for (int n = 1; n <= 10; n++) {
            assertThat(holdUntilRefused(quotas.admit(address(n))).code()).isEqualTo(ErrorCode.RATE_LIMITED);
        }

        ConnectionQuotas.Share player = quotas.admit(address(11));
        quotas.hold(player, 4 * REQUEST_BYTES);
        quotas.hold(player, REQUEST_BYTES);
    }

    @Test
    void aProxyIsBoundByTheTotalAlone() {
        ConnectionQuotas.Share proxy = quotas.admit(PROXY);
        assertThat(holdUntilRefused(proxy).code()).isEqualTo(ErrorCode.UNAVAILABLE);

        quotas.release(proxy, REQUEST_BYTES);
        quotas.hold(proxy, REQUEST_BYTES);
    }

    @Test
    void aFullGatewayNamesItsLimitAndTakesAConnectionOnceOneHasLeft() {
        ConnectionQuotas.Share first = quotas.admit(address(1));
        for (int n = 2; n <= 12; n++) {
            quotas.admit(address(n));
        }
        assertThatThrownBy(() -> quotas.admit(PROXY)).hasMessageContaining("rejoin.limits.http-connections");

        quotas.leave(first);
        quotas.admit(PROXY);
        assertThat(quotas.connections()).isEqualTo(12);
    }

    private Refusal holdUntilRefused(ConnectionQuotas.Share share) {
        return catchThrowableOfType(Refusal.class, () -> {
            for (int held = 0; held < SMALL_HEAP; held += REQUEST_BYTES) {
                quotas.hold(share, REQUEST_BYTES);
            }
        });
    }

    private static InetAddress address(int number) {
        return IpAddresses.parseIp("192.0.2." + number).orElseThrow();
    }
}
