package dev.rejoin.client;

import java.net.InetSocketAddress;
import java.util.function.Supplier;

/** Finding servers, and hosting them. */
public final class Servers {

    static final ApiCall REGISTER = ApiCall.of("POST", "/v1/servers");

    private final RetryingTransport transport;
    private final SessionManager sessions;
    private final Supplier<InetSocketAddress> heartbeatAddress;

    Servers(RetryingTransport transport, SessionManager sessions, Supplier<InetSocketAddress> heartbeatAddress) {
        this.transport = transport;
        this.sessions = sessions;
        this.heartbeatAddress = heartbeatAddress;
    }

    public Listing<Server> list() {
        return list(new ServerQuery());
    }

    public Listing<Server> list(ServerQuery query) {
        return new Listing<>(transport::send, ApiCall.get("/v1/servers").query(query.parameters), Server.class);
    }

    public Server get(String id) {
        return transport.send(ApiCall.get("/v1/servers/{}", id)).as(Server.class);
    }

    /** Lists a server and keeps it listed. The settings need a name, a port and a player limit. */
    public HostedServer host(ServerSettings settings) {
        HostedServer server = new HostedServer(sessions.require(REGISTER), settings, heartbeatAddress);
        try {
            // Registration takes no roster.
            if (settings.hasRoster()) {
                server.update(settings);
            }
            return server;
        } catch (RejoinException e) {
            server.close();
            throw e;
        }
    }
}
