package dev.rejoin.cli.doctor;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.platform.PlatformConfiguration;
import dev.rejoin.platform.address.HostnameResolver;
import java.security.NoSuchAlgorithmException;
import java.time.Clock;
import java.time.Duration;
import javax.net.ssl.SSLContext;

/** What the doctor takes from the machine that it runs on. */
record DoctorEnvironment(HostnameResolver resolver, SSLContext tls, Clock clock, Duration timeout) {

    static DoctorEnvironment system() {
        try {
            return new DoctorEnvironment(
                    HostnameResolver.SYSTEM,
                    SSLContext.getDefault(),
                    PlatformConfiguration.systemClock(),
                    Duration.ofSeconds(20));
        } catch (NoSuchAlgorithmException e) {
            throw new CommandException("Java's TLS cannot start. Check the javax.net.ssl options in JAVA_OPTS.", e);
        }
    }
}
