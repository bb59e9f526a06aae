package dev.rejoin.lobby.adapter.gamespy.report;

import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.platform.net.Datagram;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.wire.gamespy.report.FromHost;
import java.net.Inet4Address;
import org.springframework.stereotype.Component;

/** Sorts the datagrams of three protocols that share a port. */
@Component
class ReportingPort {
    private final Qr2Hosts hosts;
    private final HostsV1 hostsV1;
    private final HostMessages messages;
    private final ReportingSupport support;
    private final AvailabilityChecks availabilityChecks;

    ReportingPort(
            SocketListeners listeners,
            Qr2Hosts hosts,
            HostsV1 hostsV1,
            HostMessages messages,
            ReportingSupport support,
            AvailabilityChecks availabilityChecks) {
        this.hosts = hosts;
        this.hostsV1 = hostsV1;
        this.messages = messages;
        this.support = support;
        this.availabilityChecks = availabilityChecks;

        listeners.udp(WellKnownPort.GAMESPY_REPORTING, FromHost.MAX_BYTES, this::received);
    }

    private void received(Datagram datagram) {
        HostEndpoint endpoint = HostEndpoint.senderOf(datagram);
        FromHost message = FromHost.decode(datagram.bytes()).orElse(null);
        if (message == null || !(endpoint.address().getAddress() instanceof Inet4Address)) {
            support.dropped("junk");
        } else if (message instanceof FromHost.Heartbeat heartbeat) {
            hosts.heartbeat(endpoint, heartbeat);
        } else if (message instanceof FromHost.Response response) {
            hosts.response(endpoint, response);
        } else if (message instanceof FromHost.Ack ack) {
            messages.acked(endpoint.address(), ack);
        } else if (message instanceof FromHost.Version1 old) {
            hostsV1.received(endpoint, old.pairs());
        } else if (message instanceof FromHost.AvailabilityCheck check) {
            availabilityChecks.answer(endpoint, check.gamename());
        }
        // A keepalive has done its work by passing through the host's NAT.
    }
}
