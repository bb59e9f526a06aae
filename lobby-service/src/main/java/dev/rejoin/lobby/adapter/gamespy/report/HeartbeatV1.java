package dev.rejoin.lobby.adapter.gamespy.report;

import dev.rejoin.lobby.adapter.gamespy.GameTitle;
import dev.rejoin.wire.gamespy.BackslashPairs;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A heartbeat of version 1. Anyone can forge one.
 *
 * @param declaredPort where the host says that it answers queries
 * @param mayBeFarewell most hosts say {@code statechanged} alike for a new map and on exit
 */
record HeartbeatV1(GameTitle title, HostEndpoint source, int declaredPort, boolean mayBeFarewell, Instant at) {
    private static final int MAX_PORT = 0xffff;

    static HeartbeatV1 of(GameTitle gameTitle, HostEndpoint source, BackslashPairs message, Instant at) {
        return new HeartbeatV1(
                gameTitle,
                source,
                message.integer("heartbeat")
                        .filter(port -> port > 0 && port <= MAX_PORT)
                        .or(() -> Optional.ofNullable(
                                gameTitle.game().gamespy().hosts().queryPort()))
                        .orElse(source.address().getPort()),
                message.get("statechanged").isPresent(),
                at);
    }

    String game() {
        return title.game().id();
    }

    boolean validates() {
        return title.game().gamespy().hosts().validates();
    }

    /** NAT may change the port that a host declares, and a host may not read the one that it sends from. So both are asked. */
    List<HostEndpoint> candidates() {
        return Stream.of(declaredPort, source.address().getPort())
                .distinct()
                .map(source::atPort)
                .toList();
    }
}
