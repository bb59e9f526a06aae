package dev.rejoin.lobby.adapter.gamespy.report;

import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.lobby.adapter.gamespy.GameTitle;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.ReplyBudget;
import dev.rejoin.platform.net.SocketListeners;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What the port's features share: the budget for answering unproven senders, and the way off the event loop. */
@Component
class ReportingSupport {
    private static final int LOCKS = 256;
    /** No answer to an unproven sender is longer. */
    private static final int ANSWER_BYTES = 255;

    private final SocketListeners listeners;
    private final ReplyBudget budget;
    private final RefusedRequests refused;
    private final List<Object> locks = Stream.generate(Object::new).limit(LOCKS).toList();

    ReportingSupport(SocketListeners listeners, Limits limits, Clock clock, RefusedRequests refused) {
        this.refused = refused;
        this.listeners = listeners;
        this.budget = new ReplyBudget(limits, clock);
    }
    /** Whether a sender that may be forged gets an answer, or any other work. */
    synchronized boolean admits(HostEndpoint endpoint) {
        boolean admitted = budget.trySpend(endpoint.address().getAddress(), ANSWER_BYTES);
        if (!admitted) {
            dropped("rate-limited");
        }
        return admitted;
    }

    void offloadFor(InetSocketAddress sender, Runnable work) {
        listeners.offload(WellKnownPort.GAMESPY_REPORTING, sender, work);
    }
    /** Work for one address never overlaps, but comes in any order: it must read the host's state when it runs. */
    void offloadExclusively(InetSocketAddress host, Runnable work) {
        offloadFor(host, () -> {
            synchronized (locks.get(Math.floorMod(host.hashCode(), LOCKS))) {
                work.run();
            }
        });
    }

    void unknownGame(String gamename) {
        dropped("unknown-game");
        refused.unknownGame(WellKnownPort.GAMESPY_REPORTING, gamename);
    }

    void wrongKey(GameTitle gameTitle, String protocol) {
        dropped("wrong-key");
        refused.add(
                WellKnownPort.GAMESPY_REPORTING, gameTitle.title().gamename(), "wrong-key", "a host of " + protocol);
    }

    void dropped(String reason) {
        listeners.dropped(WellKnownPort.GAMESPY_REPORTING, reason);
    }
}
