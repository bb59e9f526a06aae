package dev.rejoin.cli.doctor;

import dev.rejoin.platform.api.Addresses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.springframework.core.NestedExceptionUtils;

/** From a name to an open, and perhaps encrypted, connection. */
final class NetworkSteps {
    private static final Duration RENEW_WITHIN = Duration.ofDays(7);
    private static final String CERTIFICATE = "rejoin.tls.certificate, or the certificate of the proxy or Ingress";

    private NetworkSteps() {}

    static Finding name(Walk walk) {
        try {
            walk.addresses.addAll(
                    walk.skipsResolver()
                            ? List.of(InetAddress.getLoopbackAddress())
                            : walk.surroundings.resolver().addressesOf(walk.host()));
        } catch (UnknownHostException e) {
            return Finding.fail(
                    walk.host() + " does not resolve.",
                    "Check the spelling. Give the name an A or AAAA record in DNS, or a line in the hosts file. Without a name, use http://ADDRESS:PORT/g/GAME.");
        }
        return Finding.ok(walk.addresses.stream().map(Addresses::format).collect(Collectors.joining(", ")));
    }

    static Finding connection(Walk walk) {
        String first = Addresses.format(walk.addresses.get(0), walk.port());
        try {
            connect(walk, walk.addresses.get(0)).close();
        } catch (IOException e) {
            return Finding.fail(
                    "No connection to TCP " + first + ": " + Walk.reason(e) + ".",
                    e instanceof SocketTimeoutException
                            ? "Open TCP %d in the firewall, forward it on the router, and check that the name has the right address."
                                    .formatted(walk.port())
                            : "Start Rejoin, and check that --port (or the proxy's port) is %d. Other machines need --bind 0.0.0.0, and that port open in the firewall."
                                    .formatted(walk.port()));
        }
        for (InetAddress other : walk.addresses.subList(1, walk.addresses.size())) {
            try {
                if (!other.isLoopbackAddress()) {
                    connect(walk, other).close();
                }
            } catch (IOException e) {
                return Finding.warn(
                        "%s answers, but %s does not: %s."
                                .formatted(first, Addresses.format(other, walk.port()), Walk.reason(e)),
                        "Unless only this machine lacks a route to it, remove that address from DNS or listen on it (--bind).");
            }
        }
        return Finding.ok("TCP " + first);
    }

    static Finding tls(Walk walk) {
        if (!walk.isSecure()) {
            return Finding.skip("The URL is plain HTTP.");
        }
        try (Socket plain = connect(walk, walk.addresses.get(0));
                SSLSocket socket = (SSLSocket) walk.surroundings
                        .tls()
                        .getSocketFactory()
                        .createSocket(plain, walk.host(), walk.port(), true)) {
            SSLParameters parameters = socket.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            socket.setSSLParameters(parameters);
            socket.startHandshake();
            Instant end = ((X509Certificate) socket.getSession().getPeerCertificates()[0])
                    .getNotAfter()
                    .toInstant();
            Instant now = walk.surroundings.clock().instant();
            if (now.isAfter(end)) {
                return outOfDate("it ended at " + end);
            }
            return now.plus(RENEW_WITHIN).isAfter(end)
                    ? Finding.warn("The certificate ends at " + end + ".", "Renew it: " + CERTIFICATE + ".")
                    : Finding.ok(socket.getSession().getProtocol() + ", valid until " + end);
        } catch (IOException e) {
            return handshakeFailure(walk, e);
        }
    }

    private static Finding handshakeFailure(Walk walk, IOException failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (cause instanceof CertificateExpiredException || cause instanceof CertificateNotYetValidException) {
            return outOfDate(Walk.reason(cause));
        }
        if (cause instanceof CertificateException
                && Walk.reason(cause).matches("No (subject alternative|name matching).*")) {
            return Finding.fail(
                    "The certificate is not for " + walk.host() + ".",
                    "Get one that lists this name: " + CERTIFICATE + ".");
        }
        if (cause instanceof GeneralSecurityException) {
            return Finding.fail(
                    "The certificate is not trusted: " + Walk.reason(cause) + ".",
                    "Use one from a public authority, with its whole chain: " + CERTIFICATE + ".");
        }
        return Finding.fail(
                "Port " + walk.port() + " does not speak TLS: " + Walk.reason(failure) + ".",
                "Use http://, or set rejoin.tls.certificate and rejoin.tls.key, or put a proxy with TLS in front.");
    }

    private static Finding outOfDate(String detail) {
        return Finding.fail(
                "The certificate is out of date: " + detail + ".",
                "Check this machine's clock, then renew it: " + CERTIFICATE + ".");
    }

    private static Socket connect(Walk walk, InetAddress address) throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        try {
            int millis = (int) walk.surroundings.timeout().toMillis();
            socket.connect(new InetSocketAddress(address, walk.port()), millis);
            socket.setSoTimeout(millis);
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }
}
