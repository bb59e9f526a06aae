package dev.rejoin.platform.web;

import dev.rejoin.platform.StandaloneLauncher;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.catalina.connector.Connector;
import org.apache.coyote.ProtocolHandler;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Profile;

/**
 * Before a graceful stop, takes no new connections but goes on answering on the open ones, closing each after its
 * answer. Tomcat alone would close them on unread requests, and the gateway could not tell that those were not begun.
 */
@Profile(StandaloneLauncher.PROFILE)
final class ConnectionDrain implements TomcatConnectorCustomizer, SmartLifecycle {
    private static final Duration LONGEST = Duration.ofSeconds(1);

    private final List<ProtocolHandler> listeners = new CopyOnWriteArrayList<>();
    private volatile boolean running;

    @Override
    public void customize(Connector connector) {
        listeners.add(connector.getProtocolHandler());
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        for (ProtocolHandler listener : listeners) {
            listener.closeServerSocketGraceful();
            listener.awaitConnectionsClose(LONGEST.toMillis());
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
