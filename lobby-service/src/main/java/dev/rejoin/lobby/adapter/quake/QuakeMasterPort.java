package dev.rejoin.lobby.adapter.quake;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.WellKnownPort;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.lobby.listing.ReplyBudget;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.net.Datagram;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.wire.quake.MasterMessage;
import dev.rejoin.wire.quake.MasterReplies;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The master's UDP port. A request for the list is answered on the event loop, with bytes that were made beforehand. */
@Component
class QuakeMasterPort {
    private static final WellKnownPort PORT = WellKnownPort.QUAKEWORLD_MASTER;
    private static final byte[] ACK = MasterReplies.ack();

    private final QuakeMaster master;
    private final AddressList addresses;
    private final SocketListeners listeners;
    private final RateLimiter limiter;
    private final Sanctions sanctions;
    private final ReplyBudget budget;
    private final Counter sent;
    private final Counter repeats;
    private final Counter overBudget;
    private volatile Prepared prepared = Prepared.NOTHING;

    /** With no datagram, silence tells a browser to try again or to keep the list that it has. */
    private static final class Prepared {
        static final Prepared NOTHING = new Prepared(null, null, List.of());

        private final @Nullable Game game;
        private final byte @Nullable [] datagram;
        private final List<InetSocketAddress> inOrder;
        private final Set<InetSocketAddress> listed;

        Prepared(@Nullable Game game, byte @Nullable [] datagram, List<InetSocketAddress> inOrder) {
            this.game = game;
            this.datagram = datagram;
            this.inOrder = inOrder;
            this.listed = new HashSet<>(inOrder);
        }

        boolean isBanned(Sanctions sanctions, InetAddress asker) {
            return game != null && sanctions.banOf(game, asker).isPresent();
        }
    }

    QuakeMasterPort(
            QuakeMaster master,
            AddressList addresses,
            SocketListeners listeners,
            RateLimiter limiter,
            Limits limits,
            Clock clock,
            MeterRegistry meters,
            Sanctions sanctions) {
        this.sanctions = sanctions;
        this.master = master;
        this.addresses = addresses;
        this.listeners = listeners;
        this.limiter = limiter;
        this.budget = new ReplyBudget(limits, clock);
        this.sent = meters.counter("rejoin.quakeworld.lists", "outcome", "sent");
        this.repeats = meters.counter("rejoin.quakeworld.lists", "outcome", "repeat");
        this.overBudget = meters.counter("rejoin.quakeworld.lists", "outcome", "over-budget");
        listeners.udp(PORT, MasterMessage.MAX_BYTES, this::receive);
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void prepare() {
        prepared = master.game()
                .map(game -> {
                    List<InetSocketAddress> listed = addresses.of(game);
                    return game.equals(prepared.game) && listed.equals(prepared.inOrder)
                            ? prepared
                            : new Prepared(game, MasterReplies.encodeList(listed), listed);
                })
                .orElse(Prepared.NOTHING);
    }

    private void receive(Datagram datagram) {
        MasterMessage message = MasterMessage.decode(datagram.bytes()).orElse(null);
        if (message == null
                || datagram.from().getPort() == 0
                || datagram.from().getAddress().isMulticastAddress()) {
            listeners.dropped(PORT, "junk");
        } else if (message == MasterMessage.LIST_REQUEST) {
            sendList(datagram);
        } else {
            master.game()
                    .ifPresentOrElse(game -> report(game, message, datagram), () -> listeners.dropped(PORT, "no-game"));
        }
    }

    private void sendList(Datagram request) {
        byte[] list = prepared.datagram;
        if (list == null) {
            listeners.dropped(PORT, "no-game");
        } else if (prepared.isBanned(sanctions, request.from().getAddress())) {
            listeners.dropped(PORT, "banned");
        } else if (budget.isRepeat(request.from())) {
            repeats.increment();
        } else if (budget.trySpend(request.from().getAddress(), list.length)) {
            sent.increment();
            request.reply(list);
        } else {
            overBudget.increment();
        }
    }

    private void report(Game game, MasterMessage message, Datagram datagram) {
        InetSocketAddress from = datagram.from();
        // A listed server has allowances of its own, so that nothing forged can use up the one for its heartbeats.
        String sender =
                prepared.listed.contains(from) ? message + " " + from : IpAddresses.subscriber(from.getAddress());
        limiter.take(Rate.QUAKEWORLD_REPORTS_PER_ADDRESS, sender, from.getAddress());
        if (message == MasterMessage.PING && budget.trySpend(from.getAddress(), ACK.length)) {
            datagram.reply(ACK);
        }
        listeners.offload(
                PORT,
                from,
                message == MasterMessage.SHUTDOWN
                        ? () -> master.saidGoodbye(game, from)
                        : () -> master.heard(game, from));
    }
}
