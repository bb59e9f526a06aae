package dev.rejoin.lobby.gamespy.report;

import dev.rejoin.lobby.server.Server;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.Await;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import dev.rejoin.platform.live.LiveTopic;
import dev.rejoin.platform.live.LiveTopics;
import dev.rejoin.platform.live.NatCookie;
import dev.rejoin.platform.time.Jobs;
import dev.rejoin.wire.gamespy.report.FromHost;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Carries a browser's message to a listed host, through the replica that the host reports to. */
@Component
public class HostMessages {
    static final int ATTEMPTS = 8;
    static final int UNACKED_PER_HOST = 32;
    private static final Duration RESEND_PERIOD = Duration.ofSeconds(1);
    private final Map<InetSocketAddress, List<Unacked>> unacked = new HashMap<>();
    private final LiveTopic<Delivery> deliveries;
    private final LiveTable<NatCookie> cookies;
    private final Hosts hosts;
    private final Gate gate;
    private final Clock clock;
    /** From a random start, as a host drops an id that it has just had from another replica or before a restart. */
    private int nextId = new SecureRandom().nextInt();

    record Delivery(String source, int instance, String payload) {}

    private record Unacked(ToHost.Message message, int sent) {}

    HostMessages(
            Hosts hosts,
            Gate gate,
            LiveTopics topics,
            LiveTables tables,
            GameCatalogue catalogue,
            Clock clock,
            Jobs jobs) {
        this.hosts = hosts;
        this.gate = gate;
        this.clock = clock;
        this.cookies = NatCookie.table(tables);
        this.deliveries = topics.topic("gamespy-messages", Delivery.class);
        deliveries.listen(this::deliver);
        jobs.every("gamespy-resend", RESEND_PERIOD, this::resend);
        jobs.everyFor(
                "nat-cookies",
                Duration.ofSeconds(10),
                catalogue::all,
                game -> cookies.due(game, clock.instant()).forEach(due -> cookies.removeIfUnchanged(game, due)));
    }
    /** Says whether the server takes the message, as only a QR2 host does. It blocks. */
    public boolean send(Game game, Server server, InetAddress sender, String payload) {
        Server.Socket socket = server.report() == null ? null : server.report().socket();
        if (socket == null || (game.gamespy().hosts().onlyNatnegMessages() && !isBareNatRequest(payload))) {
            return false;
        }
        InetSocketAddress source = Addresses.parse(socket.source()).orElseThrow();
        ToHost.Message.natCookie(payload).ifPresent(cookie -> {
            Instant now = clock.instant();
            NatCookie fresh = new NatCookie(
                    cookie,
                    server.id(),
                    Addresses.format(source.getAddress()),
                    source.getPort(),
                    Addresses.format(sender),
                    now.plus(NatCookie.LIFETIME));
            cookies.update(
                    game,
                    NatCookie.key(cookie),
                    held -> held != null && held.expiresAt().isAfter(now) ? held : fresh);
        });
        Await.result(deliveries.send(socket.replica(), new Delivery(socket.source(), socket.instance(), payload)));
        return true;
    }

    private static boolean isBareNatRequest(String payload) {
        return ToHost.Message.natCookie(payload).stream()
                .anyMatch(cookie -> payload.equals(ToHost.Message.natRequest(cookie)));
    }

    synchronized void acked(InetSocketAddress host, FromHost.Ack ack) {
        List<Unacked> waiting = unacked.get(host);
        if (waiting != null) {
            waiting.removeIf(each ->
                    each.message().id() == ack.messageId() && each.message().instance() == ack.instance());
        }
    }

    private synchronized void deliver(Delivery delivery) {
        InetSocketAddress address = Addresses.parse(delivery.source()).orElseThrow();
        List<Unacked> waiting = unacked.computeIfAbsent(address, unused -> new ArrayList<>());
        ToHost.Message message = new ToHost.Message(delivery.instance(), nextId++, delivery.payload());
        if (waiting.size() < UNACKED_PER_HOST && transmit(address, message)) {
            waiting.add(new Unacked(message, 1));
        } else {
            gate.dropped("undelivered");
        }
    }

    private synchronized void resend() {
        unacked.forEach((address, waiting) -> {
            List<Unacked> earlier = List.copyOf(waiting);
            waiting.clear();
            for (Unacked each : earlier) {
                if (each.sent() < ATTEMPTS && transmit(address, each.message())) {
                    waiting.add(new Unacked(each.message(), each.sent() + 1));
                } else {
                    gate.dropped("undelivered");
                }
            }
        });
        unacked.values().removeIf(List::isEmpty);
    }

    private boolean transmit(InetSocketAddress address, ToHost.Message message) {
        Optional<Hosts.Host> host = hosts.find(address, message.instance());
        host.ifPresent(found -> found.peer().send(message));
        return host.isPresent();
    }
}
