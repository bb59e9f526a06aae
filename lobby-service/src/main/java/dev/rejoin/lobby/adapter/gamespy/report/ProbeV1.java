package dev.rejoin.lobby.adapter.gamespy.report;

import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.net.InetSocketAddress;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An open question to one port of a host of version 1: first for proof of its address, and then for its status. */
final class ProbeV1 {
    static final ToHost STATUS = new ToHost.Version1(BackslashPairs.of("status", ""));

    final HostEndpoint endpoint;
    final HeartbeatV1 heartbeat;
    final String challenge;
    /** False for a poll between heartbeats. */
    final boolean followsHeartbeat;
    /** Null until the address is proved. */
    @Nullable
    StatusParts status;

    Instant askedAt = Instant.MIN;

    ProbeV1(HostEndpoint endpoint, HeartbeatV1 heartbeat, String challenge, boolean followsHeartbeat) {
        this.endpoint = endpoint;
        this.heartbeat = heartbeat;
        this.challenge = challenge;
        this.followsHeartbeat = followsHeartbeat;
    }

    InetSocketAddress address() {
        return endpoint.address();
    }

    void sendChallenge() {
        endpoint.send(new ToHost.Version1(BackslashPairs.of("secure", challenge)));
    }

    void askForStatus(Instant now) {
        status = new StatusParts();
        askedAt = now;
        endpoint.send(STATUS);
    }
}
