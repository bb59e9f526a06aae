package dev.rejoin.lobby.adapter.gamespy.report;

import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.WellKnownPort;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.state.Availability;
import dev.rejoin.platform.net.Datagram;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.wire.gamespy.report.FromHost;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.net.Inet4Address;
import org.springframework.stereotype.Component;

/** Sorts the datagrams of three protocols that share a port. */
@Component
class ReportingPort {
    private final Qr2Hosts hosts;
    private final HostsV1 hostsV1;
    private final HostMessages messages;
    private final Sanctions sanctions;
    private final ReportingSupport reportingSupport;
    private final GameCatalogue catalogue;
    private final LiveTable<Availability> availability;

    ReportingPort(
            SocketListeners listeners,
            Qr2Hosts hosts,
            HostsV1 hostsV1,
            HostMessages messages,
            ReportingSupport reportingSupport,
            GameCatalogue catalogue,
            LiveTables tables,
            Sanctions sanctions) {
        this.sanctions = sanctions;
        this.hosts = hosts;
        this.hostsV1 = hostsV1;
        this.messages = messages;
        this.reportingSupport = reportingSupport;
        this.catalogue = catalogue;
        this.availability = Availability.table(tables);
        listeners.udp(WellKnownPort.GAMESPY_REPORTING, FromHost.MAX_BYTES, this::received);
    }

    private void received(Datagram datagram) {
        HostEndpoint hostEndpoint = HostEndpoint.senderOf(datagram);
        FromHost message = FromHost.decode(datagram.bytes()).orElse(null);
        if (message == null || !(hostEndpoint.address().getAddress() instanceof Inet4Address)) {
            reportingSupport.dropped("junk");
        } else if (message instanceof FromHost.Heartbeat heartbeat) {
            hosts.heartbeat(hostEndpoint, heartbeat);
        } else if (message instanceof FromHost.Response response) {
            hosts.response(hostEndpoint, response);
        } else if (message instanceof FromHost.Ack ack) {
            messages.acked(hostEndpoint.address(), ack);
        } else if (message instanceof FromHost.Version1 old) {
            hostsV1.received(hostEndpoint, old.pairs());
        } else if (message instanceof FromHost.AvailabilityCheck check && reportingSupport.admits(hostEndpoint)) {
            reportingSupport.offloadFor(
                    hostEndpoint.address(),
                    () -> hostEndpoint.send(new ToHost.Availability(statusFor(hostEndpoint, check.gamename()))));
        }
        // A keepalive has done its work by passing through the host's NAT.
    }
    /** Silence would pass for "available", so a game that we do not serve is told that it is not. */
    private int statusFor(HostEndpoint hostEndpoint, String gamename) {
        catalogue
                .byGamename(gamename)
                .ifPresentOrElse(
                        game -> sanctions.requireWelcome(
                                game, hostEndpoint.address().getAddress()),
                        () -> reportingSupport.unknownGame(gamename));
        Availability.State state = catalogue
                .byGamename(gamename)
                .map(game -> availability
                        .get(game, Availability.KEY)
                        .orElse(Availability.AVAILABLE)
                        .status())
                .orElse(Availability.State.RETIRED);
        return switch (state) {
            case AVAILABLE -> ToHost.Availability.AVAILABLE;
            case MAINTENANCE -> ToHost.Availability.DOWN_FOR_NOW;
            case RETIRED -> ToHost.Availability.RETIRED;
        };
    }
}
