package dev.rejoin.client;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;

/**
 * Sends requests for {@code http://*.localhost} to loopback (RFC 6761), which not every system's resolver does.
 *
 * <p>Java's HttpClient takes no resolver and forbids setting Host. But it never looks up a name that it hands to a
 * proxy, so the server is named as its own proxy. The request then has the right Host and an absolute target, which
 * every HTTP/1.1 server must accept (RFC 9112, section 3.2.2).
 */
final class LocalhostRoute extends ProxySelector {

    static boolean covers(URI uri) {
        String host = uri.getHost().toLowerCase(Locale.ROOT);
        return host.endsWith(".localhost") || host.endsWith(".localhost.");
    }

    @Override
    public List<Proxy> select(URI uri) {
        if ("http".equalsIgnoreCase(uri.getScheme()) && covers(uri)) {
            int port = uri.getPort() < 0 ? 80 : uri.getPort();
            return List.of(new Proxy(Proxy.Type.HTTP, new InetSocketAddress(InetAddress.getLoopbackAddress(), port)));
        }
        ProxySelector system = ProxySelector.getDefault();
        return system == null ? List.of(Proxy.NO_PROXY) : system.select(uri);
    }

    @Override
    public void connectFailed(URI uri, SocketAddress address, IOException failure) {
        // There is no other route to fall back on, and the failure reaches the caller anyway.
    }
}
