package dev.rejoin.cli.doctor;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.platform.PlatformConfiguration;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.NoSuchAlgorithmException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLContext;

/** What the doctor takes from the machine that it runs on. */
record DoctorEnvironment(Resolver resolver, SSLContext tls, Clock clock, Duration timeout) {
    @FunctionalInterface
    interface Resolver {
        List<InetAddress> addressesOf(String host) throws UnknownHostException;
    }

    static DoctorEnvironment system() {
        try {
            return new DoctorEnvironment(
                    host -> List.of(InetAddress.getAllByName(host)),
                    SSLContext.getDefault(),
                    PlatformConfiguration.systemClock(),
                    Duration.ofSeconds(20));
        } catch (NoSuchAlgorithmException e) {
            throw new CommandException("Java's TLS cannot start. Check the javax.net.ssl options in JAVA_OPTS.", e);
        }
    }
}
