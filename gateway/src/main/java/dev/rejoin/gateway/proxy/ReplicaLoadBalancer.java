package dev.rejoin.gateway.proxy;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.ServiceAddresses;
import dev.rejoin.contracts.internal.ServiceReplicas;
import java.net.URI;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import org.springframework.cloud.client.DefaultServiceInstance;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.client.loadbalancer.DefaultResponse;
import org.springframework.cloud.client.loadbalancer.Request;
import org.springframework.cloud.client.loadbalancer.RequestDataContext;
import org.springframework.cloud.client.loadbalancer.Response;
import org.springframework.cloud.loadbalancer.core.ReactorServiceInstanceLoadBalancer;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Resolves {@code lb://}. Unlike the stock round robin it passes over a replica that has just failed. */
@Component
class ReplicaLoadBalancer implements ReactorServiceInstanceLoadBalancer {
    private final Map<App, ServiceReplicas> replicas = new EnumMap<>(App.class);

    ReplicaLoadBalancer(ServiceAddresses services) {
        EnumSet.complementOf(EnumSet.of(App.GATEWAY)).forEach(service -> replicas.put(service, services.of(service)));
    }

    ReplicaAttempts attemptsAt(App service, boolean repeatable) {
        return new ReplicaAttempts(service, requireNonNull(replicas.get(service)), repeatable);
    }

    @Override
    @SuppressWarnings("rawtypes") // As the interface has it.
    public Mono<Response<ServiceInstance>> choose(Request request) {
        RequestDataContext context = (RequestDataContext) requireNonNull(request.getContext());
        ReplicaAttempts attempts = (ReplicaAttempts) requireNonNull(
                requireNonNull(context.getClientRequest()).getAttributes().get(ReplicaAttempts.ATTRIBUTE));
        URI replica = attempts.next();
        return Mono.just(new DefaultResponse(new DefaultServiceInstance(
                replica.getRawAuthority(),
                attempts.service.id(),
                replica.getHost(),
                replica.getPort(),
                replica.getScheme().equals("https"))));
    }
}
