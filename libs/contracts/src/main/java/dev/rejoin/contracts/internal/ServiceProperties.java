package dev.rejoin.contracts.internal;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where the services are. {@link ServiceAddresses} checks each when it is asked for, as an application needs only those
 * that it calls, and under {@code rejoin serve} the others may not have started yet.
 *
 * @param motd The URL of motd-service, or those of its replicas with commas between them.
 * @param profile The URL of profile-service, or those of its replicas with commas between them.
 * @param lobby The URL of lobby-service, or those of its replicas with commas between them.
 * @param natneg The URL of natneg-service, or those of its replicas with commas between them.
 * @param match The URL of match-service, or those of its replicas with commas between them.
 */
@ConfigurationProperties("rejoin.services")
public record ServiceProperties(
        @DefaultValue("") String motd,
        @DefaultValue("") String profile,
        @DefaultValue("") String lobby,
        @DefaultValue("") String natneg,
        @DefaultValue("") String match) {
    String urlsOf(App service) {
        return switch (service) {
            case MOTD -> motd;
            case PROFILE -> profile;
            case LOBBY -> lobby;
            case NATNEG -> natneg;
            case MATCH -> match;
            case GATEWAY -> throw new IllegalStateException("No application calls the gateway.");
        };
    }
}
