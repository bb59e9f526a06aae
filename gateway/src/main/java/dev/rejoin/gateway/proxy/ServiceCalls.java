package dev.rejoin.gateway.proxy;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.rejoin.gateway.http.Reply;
import dev.rejoin.gateway.http.ServiceConnections;
import dev.rejoin.gateway.route.Visit;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.hop.Hop;
import dev.rejoin.platform.hop.Secret;
import dev.rejoin.platform.hop.ServiceAddresses;
import dev.rejoin.platform.hop.ServiceReplicas;
import dev.rejoin.platform.live.App;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.io.IOException;
import java.net.SocketException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Calls to the services, each at whichever replica answers. They complete on the visit's event loop. */
@Component
public class ServiceCalls {
    static final byte[] NO_BODY = {};

    private static final Logger log = LoggerFactory.getLogger(ServiceCalls.class);

    private final Map<App, ServiceReplicas> replicas = new EnumMap<>(App.class);
    private final Secret secret;
    private final ServiceConnections connections;

    ServiceCalls(ServiceAddresses services, Secret secret, ServiceConnections connections) {
        EnumSet.complementOf(EnumSet.of(App.GATEWAY)).forEach(service -> replicas.put(service, services.of(service)));
        this.secret = secret;
        this.connections = connections;
    }

    /** What a service is told of a request. None of the player's own headers is among it. */
    HttpHeaders headersFor(Visit visit) {
        HttpHeaders headers = new DefaultHttpHeaders();
        headers.set(Hop.SECRET, secret.reveal());
        if (visit.game() != null) {
            headers.set(Hop.GAME, visit.game().id());
        }
        headers.set(Hop.ADDRESS, Addresses.format(visit.address()));
        headers.set(Hop.ORIGIN, visit.origin());
        headers.set(Hop.LOCAL_ADDRESS, Addresses.format(visit.reachedAt()));
        headers.set(Hop.REQUEST_ID, visit.requestId());
        return headers;
    }

    /** Gives the service's answer, whatever its status. The call must bear repeating. */
    CompletableFuture<Reply> call(Visit visit, App service, HttpMethod method, String target) {
        return atAnyReplica(
                visit, service, true, new ServiceConnections.Call(method, target, headersFor(visit), NO_BODY));
    }

    /** Goes on to the next replica if it could not connect, and also if the connection broke and the call may be repeated. */
    CompletableFuture<Reply> atAnyReplica(Visit visit, App service, boolean repeatable, ServiceConnections.Call call) {
        return attempt(
                visit, service, requireNonNull(replicas.get(service)).attempts().iterator(), repeatable, call);
    }

    private CompletableFuture<Reply> attempt(
            Visit visit, App service, Iterator<URI> attempts, boolean repeatable, ServiceConnections.Call call) {
        URI replica = attempts.next();
        return connections.send(visit.loop(), replica, call).exceptionallyCompose(failure -> {
            boolean neverSent = failure instanceof SocketException || failure instanceof UnknownHostException;
            boolean broke = failure instanceof IOException;
            if (broke || failure instanceof TimeoutException) {
                requireNonNull(replicas.get(service)).failed(replica);
            }
            if (attempts.hasNext() && (neverSent || (broke && repeatable))) {
                return attempt(visit, service, attempts, repeatable, call);
            }
            log.debug("{}-service did not answer", service.id(), failure);
            return failedFuture(Refusal.unavailable(service.id() + "-service does not answer."));
        });
    }
}
