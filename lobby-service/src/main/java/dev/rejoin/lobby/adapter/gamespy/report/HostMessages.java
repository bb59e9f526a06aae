package dev.rejoin.lobby.adapter.gamespy.report;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.gamespy.NatCookie;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.lobby.server.ListedServer;
import dev.rejoin.lobby.state.ExpiredRecordSweeper;
import dev.rejoin.wire.gamespy.report.FromHost;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Carries a browser's message to a listed host, through the replica that the host reports to. */
@Component
public class HostMessages {
    static final int ATTEMPTS = 8;
    static final int UNACKED_PER_HOST = 32;

    private final Map<InetSocketAddress, List<Unacked>> unacked = new HashMap<>();
    private final LiveTopic<Delivery> deliveries;
    private final LiveTable<NatCookie> cookies;
    private final Qr2Hosts hosts;
    private final ReportingSupport support;
    private final Clock clock;
    /** From a random start, as a host drops an id that it has just had from another replica or before a restart. */
    private int nextId = new SecureRandom().nextInt();

    record Delivery(String source, int instance, String payload) {}

    private record Unacked(ToHost.Message message, int sent) {}

    HostMessages(
            Qr2Hosts hosts,
            ReportingSupport support,
            LiveTopics topics,
            LiveTables tables,
            ExpiredRecordSweeper sweeper,
            Clock clock) {
        this.hosts = hosts;
        this.support = support;
        this.clock = clock;
        this.cookies = sweeper.register(NatCookie.table(tables));
        this.deliveries = topics.topic("gamespy-messages", Delivery.class);
        deliveries.listen(this::deliver);
    }
    /** Says whether the server takes the message, as only a QR2 host does. It blocks. */
    public boolean send(Game game, ListedServer server, InetAddress sender, String payload) {
        Qr2Route route = Qr2Route.of(server).orElse(null);
        if (route == null || (game.gamespy().hosts().onlyNatnegMessages() && !isBareNatRequest(payload))) {
            return false;
        }
        InetSocketAddress source = IpAddresses.parse(route.source()).orElseThrow();
        ToHost.Message.natCookie(payload).ifPresent(cookie -> {
            Instant now = clock.instant();
            NatCookie fresh = new NatCookie(
                    cookie,
                    server.id(),
                    IpAddresses.format(source.getAddress()),
                    source.getPort(),
                    IpAddresses.format(sender),
                    now.plus(NatCookie.LIFETIME));
            cookies.update(
                    game,
                    NatCookie.key(cookie),
                    held -> held != null && held.expiresAt().isAfter(now) ? held : fresh);
        });
        Await.result(deliveries.send(route.replica(), new Delivery(route.source(), route.instance(), payload)));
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
        InetSocketAddress address = IpAddresses.parse(delivery.source()).orElseThrow();
        List<Unacked> waiting = unacked.computeIfAbsent(address, unused -> new ArrayList<>());
        ToHost.Message message = new ToHost.Message(delivery.instance(), nextId++, delivery.payload());
        if (waiting.size() < UNACKED_PER_HOST && transmit(address, message)) {
            waiting.add(new Unacked(message, 1));
        } else {
            support.dropped("undelivered");
        }
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    synchronized void resend() {
        unacked.forEach((address, waiting) -> {
            List<Unacked> earlier = List.copyOf(waiting);
            waiting.clear();
            for (Unacked each : earlier) {
                if (each.sent() < ATTEMPTS && transmit(address, each.message())) {
                    waiting.add(new Unacked(each.message(), each.sent() + 1));
                } else {
                    support.dropped("undelivered");
                }
            }
        });
        unacked.values().removeIf(List::isEmpty);
    }

    private boolean transmit(InetSocketAddress address, ToHost.Message message) {
        Optional<Qr2Hosts.Host> host = hosts.find(address, message.instance());
        host.ifPresent(found -> found.endpoint().send(message));
        return host.isPresent();
    }
}
