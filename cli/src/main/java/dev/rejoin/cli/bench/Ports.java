package dev.rejoin.cli.bench;

import dev.rejoin.cli.terminal.Failure;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.net.Port;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Where the instance listens, from its answer to {@code GET /v1/game}. */
record Ports(InetAddress ip, JsonNode game) {
    InetSocketAddress stun() {
        return Addresses.parse(game.get("stun").get(0).asString()).orElseThrow();
    }

    InetSocketAddress of(Port port) {
        int number = game.get("ports").path(port.id()).asInt(0);
        if (number == 0) {
            throw new Failure("The benchmark's instance has not opened the port " + port.id() + ".");
        }
        return new InetSocketAddress(ip, number);
    }

    Stream<InetSocketAddress> all(Port.Transport transport) {
        return Stream.of(Port.values())
                .filter(port -> port.transport() == transport)
                .map(this::of);
    }
}
