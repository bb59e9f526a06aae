package dev.rejoin.platform.admin;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.live.App;
import java.lang.management.ManagementFactory;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Liveness, readiness and the state of the dependencies. Anyone may ask, so each finding is kept for a second.
 *
 * <p>A dependency that fails does not make a replica unready: all share it, and would leave service together, with the
 * routes that still work. But one that has never been reached does, which halts the rollout of a wrong setting.
 */
final class Health {
    private static final Logger log = LoggerFactory.getLogger(Health.class);
    private static final String UP = "UP";
    private static final Duration KEPT_FOR = Duration.ofSeconds(1);

    private final Set<App> expected;
    private final Map<App, AdminMember> members;
    private final Clock clock;
    private final Map<String, Finding> dependencies = new ConcurrentSkipListMap<>();
    private final Finding threads = new Finding(new Dependency("threads", () -> {
        if (ManagementFactory.getThreadMXBean().findDeadlockedThreads() != null) {
            throw new IllegalStateException("Some threads are deadlocked");
        }
    }));

    Health(Set<App> expected, Map<App, AdminMember> members, Clock clock) {
        this.expected = expected;
        this.members = members;
        this.clock = clock;
    }

    void watch(Dependency dependency) {
        dependencies.putIfAbsent(dependency.name(), new Finding(dependency));
    }

    /** In the form of Actuator's own answers. The components are for those who have the token. */
    AdminReply answer(List<String> group, boolean showComponents) {
        Map<String, String> parts = new TreeMap<>();
        switch (String.join("/", group)) {
            case "liveness" -> parts.put("livenessState", liveness());
            case "readiness" -> parts.put("readinessState", readiness());
            case "" -> {
                parts.put("livenessState", liveness());
                parts.put("readinessState", readiness());
                dependencies.forEach((name, finding) -> parts.put(name, finding.isUp() ? UP : "DOWN"));
            }
            default -> throw Refusal.notFound("The health groups are liveness and readiness.");
        }
        String status =
                parts.containsValue("DOWN") ? "DOWN" : parts.containsValue("OUT_OF_SERVICE") ? "OUT_OF_SERVICE" : UP;
        Map<String, Object> body = new LinkedHashMap<>(Map.of("status", status));
        if (showComponents) {
            Map<String, Object> components = new TreeMap<>();
            parts.forEach((name, state) -> {
                Finding finding = dependencies.get(name);
                Map<String, Object> details = finding == null ? Map.of() : finding.details();
                components.put(
                        name,
                        details.isEmpty() ? Map.of("status", state) : Map.of("status", state, "details", details));
            });
            body.put("components", components);
        }
        return AdminReply.json(status.equals(UP) ? 200 : 503, body);
    }

    private String liveness() {
        return threads.isUp() && members.values().stream().noneMatch(AdminMember::isBroken) ? UP : "DOWN";
    }

    private String readiness() {
        boolean ready = members.keySet().containsAll(expected)
                && members.values().stream().allMatch(AdminMember::isAccepting)
                && dependencies.values().stream().allMatch(Finding::isReached);
        return ready ? UP : "OUT_OF_SERVICE";
    }

    private final class Finding {
        private final Dependency dependency;
        private final AtomicBoolean checking = new AtomicBoolean();
        private volatile Instant checkedAt = Instant.MIN;
        private volatile boolean up = true;
        private volatile boolean reached;
        private volatile String error = "";

        Finding(Dependency dependency) {
            this.dependency = dependency;
        }

        boolean isReached() {
            if (!reached) {
                isUp();
            }
            return reached;
        }

        Map<String, Object> details() {
            return up ? dependency.details().get() : Map.of("error", error);
        }

        /** While one caller waits for a stalled dependency, the others get the last finding, so no probe queues. */
        boolean isUp() {
            boolean stale = Duration.between(checkedAt, clock.instant()).abs().compareTo(KEPT_FOR) >= 0;
            if (stale && checking.compareAndSet(false, true)) {
                try {
                    dependency.check().run();
                    up = true;
                    reached = true;
                } catch (Exception e) {
                    if (up) {
                        log.warn("The health check '{}' fails: {}", dependency.name(), e.getMessage());
                    }
                    error = String.valueOf(e.getMessage());
                    up = false;
                    if (e instanceof Dependency.Impaired) {
                        reached = true;
                    }
                } finally {
                    checkedAt = clock.instant();
                    checking.set(false);
                }
            }
            return up;
        }
    }
}
