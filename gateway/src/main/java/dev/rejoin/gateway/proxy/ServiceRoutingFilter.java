package dev.rejoin.gateway.proxy;

import dev.rejoin.gateway.connection.ClientConnection;
import io.netty.channel.EventLoop;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.cloud.gateway.config.HttpClientProperties;
import org.springframework.cloud.gateway.filter.NettyRoutingFilter;
import org.springframework.cloud.gateway.filter.headers.HttpHeadersFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.netty.http.client.HttpClient;

/** Spring Cloud Gateway's routing filter, spared the work that a call to one of our own services does not need. */
@Component
class ServiceRoutingFilter extends NettyRoutingFilter {
    private static final List<HttpHeadersFilter> HEADERS_FILTERS = List.of(new RemoveHopByHopHeaders());

    private final Map<EventLoop, HttpClient> clients = new ConcurrentHashMap<>();

    ServiceRoutingFilter(
            HttpClient client, ObjectProvider<List<HttpHeadersFilter>> stock, HttpClientProperties properties) {
        super(client, stock, properties);
    }

    /** Each stock filter copies all headers, to take out what {@link ServiceRequestFilter} never puts in. */
    @Override
    public List<HttpHeadersFilter> getHeadersFilters() {
        return HEADERS_FILTERS;
    }

    /** Each event loop has its own pool. A connection from a shared one would wake another thread twice a call. */
    @Override
    protected HttpClient getHttpClient(Route route, ServerWebExchange exchange) {
        return clients.computeIfAbsent(
                ClientConnection.required(exchange).loop(),
                loop -> super.getHttpClient(route, exchange).runOn(loop));
    }

    /** Changes an answer's headers in place, as they are the routing filter's own copy. */
    private static final class RemoveHopByHopHeaders implements HttpHeadersFilter {
        @Override
        public boolean supports(Type type) {
            return type == Type.RESPONSE;
        }

        @Override
        public HttpHeaders filter(HttpHeaders headers, ServerWebExchange exchange) {
            headers.remove(HttpHeaders.CONNECTION);
            headers.remove("Keep-Alive");
            headers.remove(HttpHeaders.TRANSFER_ENCODING);
            return headers;
        }
    }
}
