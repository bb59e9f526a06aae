package dev.rejoin.client;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.wire.heartbeat.HeartbeatCodec;
import dev.rejoin.wire.heartbeat.HeartbeatPacket;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends one server's UDP heartbeats, and remembers what they changed until HTTP has confirmed it. */
final class UdpHeartbeats {
    /** Frags beyond this wait, so that the packet is not fragmented for them. */
    private static final int SAFE_BYTES = 1200;

    private static final Set<String> CARRIED = Set.of("map", "rules", ServerSettings.ROSTER);

    private final Supplier<InetSocketAddress> locate;
    private final FragQueue frags;
    private @Nullable InetSocketAddress target;
    private String server = "";
    private @Nullable String key;
    private RequestBody unconfirmed = new RequestBody();

    private record Changes(
            @Nullable String map,
            @Nullable Map<String, @Nullable String> rules,
            @Nullable List<Server.Seat> players) {}

    UdpHeartbeats(Supplier<InetSocketAddress> locate, FragQueue frags) {
        this.locate = locate;
        this.frags = frags;
    }

    /** The port is looked up again too, as a restart may have moved it. */
    synchronized void registered(String id, @Nullable String newKey) {
        server = id;
        key = newKey;
        target = null;
    }

    synchronized void send(RequestBody requestBody) throws IOException {
        if (!CARRIED.containsAll(requestBody.toMap().keySet())) {
            throw new IllegalArgumentException("A UDP heartbeat changes only the map, the rules and the players");
        }
        String signWith = key;
        if (signWith == null) {
            throw new IllegalStateException("This Rejoin takes no UDP heartbeats");
        }
        InetSocketAddress to = target == null ? locate.get() : target;
        if (to.isUnresolved()) {
            throw new UnknownHostException(to.getHostString());
        }
        target = to;
        Changes changes = ClientJson.MAPPER.convertValue(requestBody.toMap(), Changes.class);
        int room = SAFE_BYTES - HeartbeatCodec.encode(packet(changes, List.of()), signWith).length;
        try (DatagramSocket socket = new DatagramSocket()) {
            byte[] bytes =
                    HeartbeatCodec.encode(packet(changes, frags.take(room / HeartbeatCodec.FRAG_BYTES)), signWith);
            unconfirmed.merge(requestBody);
            socket.send(new DatagramPacket(bytes, bytes.length, to));
        }
    }

    synchronized RequestBody takeUnconfirmed() {
        RequestBody taken = unconfirmed;
        unconfirmed = new RequestBody();
        return taken;
    }

    /** What has been sent since stands. */
    synchronized void putBack(RequestBody taken) {
        taken.merge(unconfirmed);
        unconfirmed = taken;
    }

    private HeartbeatPacket packet(Changes changes, List<HeartbeatPacket.Frag> taken) {
        Map<String, String> rules = new LinkedHashMap<>();
        if (changes.rules() != null) {
            changes.rules().forEach((name, value) -> rules.put(name, requireNonNullElse(value, "")));
        }
        return new HeartbeatPacket(
                server,
                FragQueue.nextSequence(),
                requireNonNullElse(changes.map(), ""),
                rules,
                changes.players() == null
                        ? null
                        : changes.players().stream()
                                .map(UdpHeartbeats::playerOf)
                                .toList(),
                taken);
    }

    private static HeartbeatPacket.Player playerOf(Server.Seat seat) {
        Long score = seat.score();
        return new HeartbeatPacket.Player(
                requireNonNullElse(seat.id(), 0),
                score == null || score != score.intValue() ? HeartbeatPacket.Player.NO_SCORE : score.intValue(),
                seat.name());
    }
}
