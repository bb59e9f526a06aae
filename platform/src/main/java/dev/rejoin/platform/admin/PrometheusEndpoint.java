package dev.rejoin.platform.admin;

import dev.rejoin.platform.error.Refusal;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Map;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;

/** The process's meters. */
@Endpoint(id = "prometheus")
final class PrometheusEndpoint {
    private final MeterRegistry meters;

    PrometheusEndpoint(MeterRegistry meters) {
        this.meters = meters;
    }

    @ReadOperation
    AdminReply scrape() {
        if (!(meters instanceof PrometheusMeterRegistry prometheus)) {
            throw Refusal.notFound("This process keeps its meters in another registry.");
        }
        return new AdminReply(
                200, Map.of("Content-Type", "text/plain; version=0.0.4; charset=utf-8"), prometheus.scrape());
    }
}
