package dev.rejoin.natneg.stun;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.net.BindAddress;
import dev.rejoin.platform.net.EventLoops;
import dev.rejoin.platform.net.UdpPort;
import dev.rejoin.platform.time.Jobs;
import dev.rejoin.wire.stun.StunCodec;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** The STUN port. It is open from construction until {@link #close}. */
@Component
final class StunServer implements AutoCloseable {
    private static final Duration ADDRESS_CHECK_PERIOD = Duration.ofSeconds(5);

    private final EventLoops thread;
    private final List<String> addresses;

    /** Throws an {@link IllegalArgumentException} that names the setting to change. */
    StunServer(Environment environment, RateLimiter limiter, MeterRegistry meters, Jobs jobs) {
        StunSettings settings = StunSettings.of(environment);
        InetSocketAddress listen = settings.listen();
        thread = new EventLoops("stun", 1);
        try {
            UdpPort port = thread.open(
                    new BindAddress(listen.getAddress()),
                    listen.getPort(),
                    StunCodec.MAX_DATAGRAM_BYTES,
                    new BindingHandler(limiter, meters));
            addresses = settings.announced(port.number());
            jobs.every("stun-addresses", ADDRESS_CHECK_PERIOD, port::followAddresses);
        } catch (IOException e) {
            close();
            throw new IllegalArgumentException(
                    "STUN cannot listen on UDP port %d of %s (%s). Set %s to a free port, or %s to another address."
                            .formatted(
                                    listen.getPort(),
                                    Addresses.format(listen.getAddress()),
                                    e.getMessage(),
                                    StunSettings.PORT,
                                    BindAddress.SETTING));
        }
    }

    /** Where players reach this server. */
    List<String> addresses() {
        return addresses;
    }

    @Override
    public void close() {
        thread.close();
    }
}
