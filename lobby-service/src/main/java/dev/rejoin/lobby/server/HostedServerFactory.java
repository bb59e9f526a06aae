package dev.rejoin.lobby.server;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.OnlinePlayers;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Makes the record of a server that a session hosts, from what its host sends. It writes nothing. */
@Component
class HostedServerFactory {
    private final ServerInput input;
    private final HostSanctions sanctions;
    private final OnlinePlayers players;
    private final Clock clock;

    HostedServerFactory(ServerInput input, HostSanctions sanctions, OnlinePlayers players, Clock clock) {
        this.input = input;
        this.sanctions = sanctions;
        this.players = players;
        this.clock = clock;
    }

    ListedServer registered(Caller caller, String id, ServerRegistration registration) {
        return of(
                caller,
                id,
                new ListedServer.Packets(Ids.random(), 0),
                input.settings(caller.game(), registration),
                new ServerRoster(
                        List.of(), List.of(new ServerRoster.Admission(caller.profileId(), caller.session(), false))));
    }

    ListedServer afterHeartbeat(Caller caller, ListedServer server, Heartbeat heartbeat, Set<String> cleared) {
        server.requireHostedBy(caller.session());
        input.checkFrags(heartbeat);
        List<Heartbeat.Player> claimed = heartbeat.players();
        return of(
                caller,
                server.id(),
                requireNonNull(server.host()).packets(),
                input.settings(caller.game(), server.givenSettings(), heartbeat, cleared),
                claimed == null ? server.roster() : server.roster().withRows(input.rows(claimed, server.roster())));
    }

    private ListedServer of(
            Caller caller, String id, ListedServer.Packets packets, ServerSettings settings, ServerRoster roster) {
        ListedServer.Host host = new ListedServer.Host(
                players.of(caller).card().ref(), caller.accountId(), caller.session(), packets, null);
        return sanctions.silencedIfMuted(
                caller.game(),
                new ListedServer(
                        id,
                        ReportingProtocol.REJOIN,
                        host,
                        ListedServer.Origin.of(caller.address()),
                        settings,
                        roster,
                        clock.instant(),
                        null,
                        null));
    }
}
