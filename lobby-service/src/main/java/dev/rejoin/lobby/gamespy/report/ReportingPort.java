package dev.rejoin.lobby.gamespy.report;

import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.Availability;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import dev.rejoin.platform.net.Datagram;
import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
import dev.rejoin.platform.sanction.Sanctions;
import dev.rejoin.wire.gamespy.report.FromHost;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.net.Inet4Address;
import org.springframework.stereotype.Component;

/** Sorts the datagrams of three protocols that share a port. */
@Component
class ReportingPort {
    private final Hosts hosts;
    private final HostsV1 hostsV1;
    private final HostMessages messages;
    private final Sanctions sanctions;
    private final Gate gate;
    private final GameCatalogue catalogue;
    private final LiveTable<Availability> availability;

    ReportingPort(
            Listeners listeners,
            Hosts hosts,
            HostsV1 hostsV1,
            HostMessages messages,
            Gate gate,
            GameCatalogue catalogue,
            LiveTables tables,
            Sanctions sanctions) {
        this.sanctions = sanctions;
        this.hosts = hosts;
        this.hostsV1 = hostsV1;
        this.messages = messages;
        this.gate = gate;
        this.catalogue = catalogue;
        this.availability = Availability.table(tables);
        listeners.udp(Port.GAMESPY_REPORTING, FromHost.MAX_BYTES, this::received);
    }

    private void received(Datagram datagram) {
        Peer peer = Peer.senderOf(datagram);
        FromHost message = FromHost.decode(datagram.bytes()).orElse(null);
        if (message == null || !(peer.address().getAddress() instanceof Inet4Address)) {
            gate.dropped("junk");
        } else if (message instanceof FromHost.Heartbeat heartbeat) {
            hosts.heartbeat(peer, heartbeat);
        } else if (message instanceof FromHost.Response response) {
            hosts.response(peer, response);
        } else if (message instanceof FromHost.Ack ack) {
            messages.acked(peer.address(), ack);
        } else if (message instanceof FromHost.Version1 old) {
            hostsV1.received(peer, old.pairs());
        } else if (message instanceof FromHost.AvailabilityCheck check && gate.admits(peer)) {
            gate.offloadFor(
                    peer.address(), () -> peer.send(new ToHost.Availability(statusFor(peer, check.gamename()))));
        }
        // A keepalive has done its work by passing through the host's NAT.
    }
    /** Silence would pass for "available", so a game that we do not serve is told that it is not. */
    private int statusFor(Peer peer, String gamename) {
        catalogue
                .byGamename(gamename)
                .ifPresentOrElse(
                        game -> sanctions.requireWelcome(game, peer.address().getAddress()),
                        () -> gate.unknownGame(gamename));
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
