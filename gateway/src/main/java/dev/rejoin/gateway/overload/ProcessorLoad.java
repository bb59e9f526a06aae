package dev.rejoin.gateway.overload;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** Whether this machine, or this container, has any CPU time to spare. */
@Component
class ProcessorLoad {
    private static final double FULL = 0.9;

    /** The JVM reads files to answer, and tells the load since it was last asked. */
    private static final long FRESH_MILLIS = 200;

    private final Clock clock;
    private long askedAt;
    private boolean full;

    ProcessorLoad(Clock clock) {
        this.clock = clock;
    }

    synchronized boolean isFull() {
        if (Math.abs(clock.millis() - askedAt) >= FRESH_MILLIS) {
            askedAt = clock.millis();
            full = ManagementFactory.getOperatingSystemMXBean() instanceof OperatingSystemMXBean system
                    && system.getCpuLoad() >= FULL;
        }
        return full;
    }
}
