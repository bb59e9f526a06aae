package dev.rejoin.lobby.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.DeploymentSecret;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.platform.limit.RateLimiter;
import java.util.Set;
import org.springframework.stereotype.Component;

/** The rules for heartbeats that come without a token, signed with a key that the host got as it registered. */
@Component
public class SignedHeartbeatService {
    private final ServerList list;
    private final HostedServerFactory factory;
    private final LiveSessions sessions;
    private final RateLimiter limiter;
    private final FragReports frags;
    private final DeploymentSecret secret;

    SignedHeartbeatService(
            ServerList list,
            HostedServerFactory factory,
            LiveSessions sessions,
            RateLimiter limiter,
            FragReports frags,
            DeploymentSecret secret) {
        this.list = list;
        this.factory = factory;
        this.sessions = sessions;
        this.limiter = limiter;
        this.frags = frags;
        this.secret = secret;
    }

    /**
     * A heartbeat that was signed with this host's key. It counts as a request of the session, but does not move the
     * server: whoever overtakes a packet with a copy chooses its source address.
     */
    public void apply(Game game, String id, ListedServer.Host signer, Heartbeat heartbeat) {
        LiveSession session = sessions.requireActive(game, signer.session());
        ListedServer.Packets packet =
                new ListedServer.Packets(signer.packets().seed(), requireNonNull(heartbeat.sequence()));
        ListedServer server;
        try {
            server = list.update(game, id, current -> {
                        if (!isNew(packet, current)) {
                            throw Refusal.conflict("The sequence has been used.");
                        }
                        Caller caller = Caller.of(
                                game,
                                session,
                                IpAddresses.parseIp(current.origin().ip()).orElseThrow());
                        caller.takePerSession(limiter, Rate.SERVER_CHANGES_PER_SESSION);
                        return factory.afterHeartbeat(caller, current, heartbeat, Set.of())
                                .with(packet);
                    })
                    .orElseThrow(() -> ServerList.notListed(id));
        } catch (Refusal refusal) {
            // A refused packet is spent too, or its replays would use up the session's rate.
            list.update(game, id, current -> isNew(packet, current) ? current.with(packet) : current);
            throw refusal;
        }
        frags.deliverOrHold(game, server, heartbeat);
        Await.result(sessions.touch(game, session.id()));
    }

    public String keyOf(ListedServer.Host host) {
        return secret.digest("heartbeat-key", host.packets().seed().getBytes(UTF_8));
    }

    private static boolean isNew(ListedServer.Packets packet, ListedServer server) {
        ListedServer.Packets used = requireNonNull(server.host()).packets();
        return packet.seed().equals(used.seed()) && packet.last() > used.last();
    }
}
