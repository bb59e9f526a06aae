package dev.rejoin.simulation.bench;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.simulation.SimulationException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Where the instance listens, from its answer to {@code GET /v1/game}. */
record InstancePorts(InetAddress ip, JsonNode game) {
    static InstancePorts in(String answer, InstanceUnderTest instance) {
        return new InstancePorts(instance.gateway().getAddress(), Json.read(answer, JsonNode.class));
    }

    InetSocketAddress stun() {
        return IpAddresses.parse(game.get("stun").get(0).asString()).orElseThrow();
    }

    InetSocketAddress of(WellKnownPort port) {
        int number = game.get("ports").path(port.id()).asInt(0);
        if (number == 0) {
            throw new SimulationException("The benchmark's instance has not opened the port " + port.id() + ".");
        }
        return new InetSocketAddress(ip, number);
    }

    Stream<InetSocketAddress> all(WellKnownPort.Transport transport) {
        return WellKnownPort.onByDefault()
                .filter(port -> port.transport() == transport)
                .map(this::of);
    }
}
