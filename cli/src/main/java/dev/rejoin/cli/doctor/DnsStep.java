package dev.rejoin.cli.doctor;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.wire.gamespy.GameSpyHostnames;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

/** Asks Rejoin's DNS server for the first name that a title looks up. */
final class DnsStep {
    private static final WellKnownPort PORT = WellKnownPort.DNS;

    private DnsStep() {}

    static Finding check(SocketProbe probe, String gamename) {
        InetSocketAddress server = probe.target();
        String place = "UDP " + IpAddresses.format(server);
        String name = GameSpyHostnames.of(gamename).get(0);
        Message reply;
        try {
            Record question = Record.newRecord(Name.fromString(name, Name.root), Type.A, DClass.IN);
            reply = new Message(probe.udp(Message.newQuery(question).toWire()));
        } catch (IOException e) {
            return Finding.fail(
                    place + " does not answer: " + Examination.reason(e) + ".",
                    "Open UDP %d (%s) and forward it to natneg-service.".formatted(server.getPort(), PORT.setting()));
        }
        if (!(reply.getSection(Section.ANSWER).stream().findFirst().orElse(null) instanceof ARecord answer)) {
            return Finding.fail(
                    "%s has no address for %s: %s.".formatted(place, name, Rcode.string(reply.getRcode())),
                    "Look at 'rejoin admin health', and check that no router answers in Rejoin's place.");
        }
        String seen = "%s leads %s to %s.".formatted(place, name, IpAddresses.format(answer.getAddress()));
        if (StunStep.isOutOfReach(answer.getAddress(), server.getAddress())) {
            return Finding.fail(seen, "Set rejoin.public-address to the address that players reach.");
        }
        return server.getPort() == PORT.byDefault()
                ? Finding.ok(seen)
                : Finding.warn(
                        seen,
                        "Consoles ask only at 53. Forward that port to this one, or set " + PORT.setting() + " to it.");
    }
}
