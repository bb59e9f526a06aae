package dev.rejoin.motd.adapter.admin;

import dev.rejoin.motd.refused.RefusedRequestLog;
import java.util.List;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "refused")
class RefusedRequestsEndpoint {
    private final RefusedRequestLog log;

    record Overview(List<RefusedRequestLog.Entry> items) {}

    RefusedRequestsEndpoint(RefusedRequestLog log) {
        this.log = log;
    }

    @ReadOperation
    Overview list() {
        return new Overview(log.entries());
    }
}
