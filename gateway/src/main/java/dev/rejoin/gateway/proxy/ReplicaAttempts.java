package dev.rejoin.gateway.proxy;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.ServiceReplicas;
import io.netty.handler.timeout.ReadTimeoutException;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.netty.channel.AbortedException;

/** The replicas that one call may try, and the rule for going on to the next. */
final class ReplicaAttempts {
    static final String ATTRIBUTE = "rejoin.attempts";

    private static final Logger log = LoggerFactory.getLogger(ReplicaAttempts.class);

    final App service;

    private final ServiceReplicas.Attempts attempts;
    private final boolean repeatable;

    /** The one failure that is retried. */
    static final class TryNextReplica extends RuntimeException {
        private static final long serialVersionUID = 1;

        TryNextReplica() {
            super(null, null, false, false);
        }
    }

    ReplicaAttempts(App service, ServiceReplicas replicas, boolean repeatable) {
        this.service = service;
        this.attempts = replicas.attempts();
        this.repeatable = repeatable;
    }

    URI next() {
        return attempts.next();
    }

    /** Goes on if it could not connect, and also if the connection broke and the call may be repeated. */
    RuntimeException failed(Throwable failure) {
        boolean neverSent = ServiceReplicas.isUnreachable(failure);
        boolean broke = failure instanceof IOException || failure instanceof AbortedException;
        boolean late = failure instanceof ReadTimeoutException || failure instanceof TimeoutException;
        if (broke || late) {
            attempts.failed(!neverSent);
        }
        if (attempts.hasNext() && (neverSent || (broke && repeatable))) {
            return new TryNextReplica();
        }
        log.debug("{}-service did not answer", service.id(), failure);
        return Refusal.unavailable(service.id() + "-service does not answer" + (late ? " in time." : "."));
    }
}
