package dev.rejoin.cli.doctor;

import dev.rejoin.contracts.api.IpAddresses;
import java.io.IOException;
import java.net.InetAddress;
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

    static Finding name(Examination examination) {
        try {
            examination.addresses.addAll(
                    examination.skipsResolver()
                            ? List.of(InetAddress.getLoopbackAddress())
                            : examination.environment.resolver().addressesOf(examination.host()));
        } catch (UnknownHostException e) {
            return Finding.fail(
                    examination.host() + " does not resolve.",
                    "Check the spelling. Give the name an A or AAAA record in DNS, or a line in the hosts file. Without a name, use http://ADDRESS:PORT/g/GAME.");
        }
        return Finding.ok(
                examination.addresses.stream().map(IpAddresses::format).collect(Collectors.joining(", ")));
    }

    static Finding connection(Examination examination) {
        String first = IpAddresses.format(examination.addresses.get(0), examination.port());
        try {
            connect(examination, examination.addresses.get(0)).close();
        } catch (IOException e) {
            return Finding.fail(
                    "No connection to TCP " + first + ": " + Examination.reason(e) + ".",
                    e instanceof SocketTimeoutException
                            ? "Open TCP %d in the firewall, forward it on the router, and check that the name has the right address."
                                    .formatted(examination.port())
                            : "Start Rejoin, and check that --port (or the proxy's port) is %d. Other machines need --bind 0.0.0.0, and that port open in the firewall."
                                    .formatted(examination.port()));
        }
        for (InetAddress other : examination.addresses.subList(1, examination.addresses.size())) {
            try {
                if (!other.isLoopbackAddress()) {
                    connect(examination, other).close();
                }
            } catch (IOException e) {
                return Finding.warn(
                        "%s answers, but %s does not: %s."
                                .formatted(first, IpAddresses.format(other, examination.port()), Examination.reason(e)),
                        "Unless only this machine lacks a route to it, remove that address from DNS or listen on it (--bind).");
            }
        }
        return Finding.ok("TCP " + first);
    }

    static Finding tls(Examination examination) {
        if (!examination.isSecure()) {
            return Finding.skip("The URL is plain HTTP.");
        }
        try (Socket plain = connect(examination, examination.addresses.get(0));
                SSLSocket socket = (SSLSocket) examination
                        .environment
                        .tls()
                        .getSocketFactory()
                        .createSocket(plain, examination.host(), examination.port(), true)) {
            SSLParameters parameters = socket.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            socket.setSSLParameters(parameters);
            socket.startHandshake();
            Instant end = ((X509Certificate) socket.getSession().getPeerCertificates()[0])
                    .getNotAfter()
                    .toInstant();
            Instant now = examination.environment.clock().instant();
            if (now.isAfter(end)) {
                return outOfDate("it ended at " + end);
            }
            return now.plus(RENEW_WITHIN).isAfter(end)
                    ? Finding.warn("The certificate ends at " + end + ".", "Renew it: " + CERTIFICATE + ".")
                    : Finding.ok(socket.getSession().getProtocol() + ", valid until " + end);
        } catch (IOException e) {
            return handshakeFailure(examination, e);
        }
    }

    private static Finding handshakeFailure(Examination examination, IOException failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (cause instanceof CertificateExpiredException || cause instanceof CertificateNotYetValidException) {
            return outOfDate(Examination.reason(cause));
        }
        if (cause instanceof CertificateException
                && Examination.reason(cause).matches("No (subject alternative|name matching).*")) {
            return Finding.fail(
                    "The certificate is not for " + examination.host() + ".",
                    "Get one that lists this name: " + CERTIFICATE + ".");
        }
        if (cause instanceof GeneralSecurityException) {
            return Finding.fail(
                    "The certificate is not trusted: " + Examination.reason(cause) + ".",
                    "Use one from a public authority, with its whole chain: " + CERTIFICATE + ".");
        }
        return Finding.fail(
                "Port " + examination.port() + " does not speak TLS: " + Examination.reason(failure) + ".",
                "Use http://, or set rejoin.tls.certificate and rejoin.tls.key, or put a proxy with TLS in front.");
    }

    private static Finding outOfDate(String detail) {
        return Finding.fail(
                "The certificate is out of date: " + detail + ".",
                "Check this machine's clock, then renew it: " + CERTIFICATE + ".");
    }

    /** To the port of the URL. */
    private static Socket connect(Examination examination, InetAddress address) throws IOException {
        return examination.probe(address, examination.port()).connect();
    }
}
