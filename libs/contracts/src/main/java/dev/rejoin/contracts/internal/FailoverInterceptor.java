package dev.rejoin.contracts.internal;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.springframework.http.HttpRequest;
import org.springframework.http.client.ClientHttpRequestExecution;
import org.springframework.http.client.ClientHttpRequestInterceptor;
import org.springframework.http.client.ClientHttpResponse;
import org.springframework.http.client.support.HttpRequestWrapper;

/** Sends a call to a replica, and to the next if the connection fails. Only for calls that bear repeating. */
public record FailoverInterceptor(ServiceReplicas replicas) implements ClientHttpRequestInterceptor {
    @Override
    public ClientHttpResponse intercept(HttpRequest request, byte[] body, ClientHttpRequestExecution execution)
            throws IOException {
        for (ServiceReplicas.Attempts attempts = replicas.attempts(); ; ) {
            try {
                return execution.execute(at(attempts.next(), request), body);
            } catch (IOException e) {
                boolean connected = !ServiceReplicas.isUnreachable(e) && !(e instanceof ConnectTimeoutException);
                attempts.failed(connected);
                // A replica that is slow has used up the caller's time.
                boolean slow = connected && e instanceof SocketTimeoutException;
                if (slow || !attempts.hasNext() || Thread.currentThread().isInterrupted()) {
                    throw e;
                }
            }
        }
    }

    private static HttpRequest at(URI replica, HttpRequest request) {
        return new HttpRequestWrapper(request) {
            @Override
            public URI getURI() {
                return replica.resolve(request.getURI());
            }
        };
    }
}
