package dev.rejoin.cli.doctor;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.net.Port;
import dev.rejoin.wire.quake.MasterMessage;
import dev.rejoin.wire.quake.MasterReplies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.util.Arrays;

/** Asks the QuakeWorld master for its list, at the address by which the gateway was reached. */
final class MasterStep {
    private static final Port PORT = Port.QUAKEWORLD_MASTER;
    private static final int TRIES = 3;
    private static final int LONGEST_WAIT_MILLIS = 1000;

    private MasterStep() {}

    static Finding master(Walk walk) throws IOException {
        int port = walk.get("/v1/game").json().path("ports").path(PORT.id()).asInt(0);
        if (port < 1 || port > 0xffff) {
            return Finding.skip("The game names no QuakeWorld master port.");
        }
        String master = "UDP " + Addresses.format(walk.addresses.get(0), port);
        try (DatagramSocket socket = new DatagramSocket()) {
            socket.connect(new InetSocketAddress(walk.addresses.get(0), port));
            socket.setSoTimeout((int) Math.max(
                    1, Math.min(LONGEST_WAIT_MILLIS, walk.surroundings.timeout().toMillis() / TRIES)));
            return MasterReplies.decodeList(ask(socket))
                    .map(servers -> Finding.ok(master + " lists " + servers.size() + " servers"))
                    .orElseGet(() -> Finding.fail(
                            master + " answers, but not with a list.",
                            "Check that the port is forwarded to lobby-service."));
        } catch (IOException | UncheckedIOException e) {
            return Finding.fail(
                    master + " sends no list: " + Walk.reason(e) + ".",
                    "Open and forward UDP %d (%s). A long list also needs IP fragments to pass."
                            .formatted(port, PORT.setting()));
        }
    }

    private static byte[] ask(DatagramSocket socket) throws IOException {
        byte[] request = MasterMessage.LIST_REQUEST.encode();
        DatagramPacket reply = new DatagramPacket(new byte[0xffff], 0xffff);
        for (int tries = 1; ; tries++) {
            socket.send(new DatagramPacket(request, request.length));
            try {
                socket.receive(reply);
                return Arrays.copyOf(reply.getData(), reply.getLength());
            } catch (java.net.SocketTimeoutException e) {
                if (tries == TRIES) {
                    throw e;
                }
            }
        }
    }
}
