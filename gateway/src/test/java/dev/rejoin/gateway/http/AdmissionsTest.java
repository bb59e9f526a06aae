package dev.rejoin.gateway.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.TestSettings;
import java.net.InetAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The totals, which a test over sockets would need a heap's worth of clients to reach. */
class AdmissionsTest {
    private static final InetAddress PROXY = address(200);
    private static final int SMALL_HEAP = 256 << 20;
    private static final int REQUEST_BYTES = 64 << 10;

    private final Limits limits = new Limits(TestSettings.of(Map.of("rejoin.limits.http-connections", "12")));
    private final Admissions admissions =
            new Admissions(limits, new RateLimiter(limits, new ManualTime()), PROXY::equals, SMALL_HEAP);

    @Test
    void tenAddressesThatHoldAllTheyMayLeaveRoomForAnother() {
        for (int n = 1; n <= 10; n++) {
            assertThat(holdUntilRefused(admissions.admit(address(n))).code()).isEqualTo(Code.RATE_LIMITED);
        }

        Admissions.Share player = admissions.admit(address(11));
        admissions.hold(player, 4 * REQUEST_BYTES);
        admissions.hold(player, REQUEST_BYTES);
    }

    @Test
    void aProxyIsBoundByTheTotalAlone() {
        Admissions.Share proxy = admissions.admit(PROXY);
        assertThat(holdUntilRefused(proxy).code()).isEqualTo(Code.UNAVAILABLE);

        admissions.release(proxy, REQUEST_BYTES);
        admissions.hold(proxy, REQUEST_BYTES);
    }

    @Test
    void aFullGatewayNamesItsLimitAndTakesAConnectionOnceOneHasLeft() {
        Admissions.Share first = admissions.admit(address(1));
        for (int n = 2; n <= 12; n++) {
            admissions.admit(address(n));
        }
        assertThatThrownBy(() -> admissions.admit(PROXY)).hasMessageContaining("rejoin.limits.http-connections");

        admissions.leave(first);
        admissions.admit(PROXY);
        assertThat(admissions.connections()).isEqualTo(12);
    }

    private Refusal holdUntilRefused(Admissions.Share share) {
        return catchThrowableOfType(Refusal.class, () -> {
            for (int held = 0; held < SMALL_HEAP; held += REQUEST_BYTES) {
                admissions.hold(share, REQUEST_BYTES);
            }
        });
    }

    private static InetAddress address(int number) {
        return Addresses.parseIp("192.0.2." + number).orElseThrow();
    }
}
