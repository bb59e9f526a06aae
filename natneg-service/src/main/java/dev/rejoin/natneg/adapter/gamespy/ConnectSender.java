package dev.rejoin.natneg.adapter.gamespy;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.gamespy.NatCookie;
import dev.rejoin.platform.net.Datagram;
import dev.rejoin.wire.gamespy.natneg.NatMessage;
import dev.rejoin.wire.gamespy.natneg.NatMessage.Connect;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Tells the outcome to the sides whose init of port type 1 came here: only this socket gets through their NAT. */
@Component
final class ConnectSender {
    private static final int MAX_SENDS = 8;

    private final Negotiations negotiations;
    private final Clock clock;
    private final Map<Key, Recipient> recipients = new ConcurrentHashMap<>();

    private record Key(int cookie, int index) {}

    /** It stays while its negotiation does, so that a repeated init draws no more connects. */
    private record Recipient(Datagram init, int version, AtomicInteger sends) {}

    ConnectSender(Negotiations negotiations, Clock clock) {
        this.negotiations = negotiations;
        this.clock = clock;
        negotiations.whenDecided(this::sendFirst);
    }

    void expect(NatMessage.Init init, Datagram datagram) {
        recipients.compute(
                new Key(init.cookie(), init.origin().index()),
                (key, held) -> held != null && held.init().from().equals(datagram.from())
                        ? held
                        : new Recipient(datagram, init.version(), new AtomicInteger()));
        sendFirst(init.cookie());
    }

    void acked(int cookie, InetSocketAddress from) {
        recipientsOf(cookie).values().stream()
                .filter(recipient -> recipient.init().from().equals(from))
                .forEach(recipient -> recipient.sends().set(MAX_SENDS));
    }

    private void sendFirst(int cookie) {
        Map<Key, Recipient> here = recipientsOf(cookie);
        if (!here.isEmpty()) {
            negotiations
                    .current(List.of(cookie))
                    .values()
                    .forEach(negotiation -> here.forEach((key, recipient) -> send(key, recipient, negotiation, 1)));
        }
    }

    @Scheduled(fixedDelay = 500)
    void resend() {
        negotiations.restoreLost();
        Map<Key, Recipient> all = Map.copyOf(recipients);
        if (all.isEmpty()) {
            return;
        }
        Map<String, Negotiation> current =
                negotiations.current(all.keySet().stream().map(Key::cookie).toList());
        all.forEach((key, recipient) -> {
            Negotiation negotiation = current.get(NatCookie.key(key.cookie()));
            if (negotiation == null) {
                if (!negotiations.canRestore(key.cookie())) {
                    recipients.remove(key, recipient);
                }
            } else if (negotiation.outcome() != null) {
                send(key, recipient, negotiation, MAX_SENDS);
            } else if (negotiation.needsOutcome()) {
                // The replica that heard the last init may have stopped, or lost the backplane.
                negotiations.decideIfDue(key.cookie(), negotiation);
            } else if (clock.instant().isAfter(negotiation.startedAt().plus(Negotiations.PARTNER_TIMEOUT))
                    && recipient.sends().getAndSet(MAX_SENDS) < MAX_SENDS) {
                boolean alone = negotiation.side(1 - key.index()).inits().isEmpty();
                recipient
                        .init()
                        .reply(Connect.failure(
                                        recipient.version(),
                                        key.cookie(),
                                        alone ? Connect.NO_PARTNER : Connect.INITS_TIMED_OUT)
                                .encode());
            }
        });
    }

    private static void send(Key key, Recipient recipient, Negotiation negotiation, int atMost) {
        Negotiation.Outcome outcome = negotiation.outcome();
        boolean current = negotiation.side(key.index()).inits().stream()
                .anyMatch(init -> init.from().equals(recipient.init().from()));
        if (outcome != null
                && current
                && recipient.sends().getAndUpdate(sends -> sends < atMost ? sends + 1 : sends) < atMost) {
            recipient
                    .init()
                    .reply(new Connect(
                                    recipient.version(),
                                    key.cookie(),
                                    IpAddresses.parse(outcome.partners().get(key.index()))
                                            .orElseThrow(),
                                    Connect.GO)
                            .encode());
        }
    }

    private Map<Key, Recipient> recipientsOf(int cookie) {
        Map<Key, Recipient> found = new HashMap<>();
        for (Key key : List.of(new Key(cookie, 0), new Key(cookie, 1))) {
            Optional.ofNullable(recipients.get(key)).ifPresent(recipient -> found.put(key, recipient));
        }
        return found;
    }
}
