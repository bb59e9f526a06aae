package dev.rejoin.natneg.adapter.gamespy;

import dev.rejoin.platform.WrongSettingException;
import java.util.Locale;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of GameSpy's NAT negotiation.
 *
 * @param gamespy When GameSpy games are relayed: auto, always or never.
 */
@ConfigurationProperties("rejoin.relay")
public record NegotiationProperties(@DefaultValue("auto") String gamespy) {
    enum RelayPolicy {
        AUTO,
        ALWAYS,
        NEVER
    }

    public NegotiationProperties {
        gamespy = gamespy.strip();
        if (!gamespy.matches("(?i)auto|always|never")) {
            throw new WrongSettingException("rejoin.relay.gamespy", "auto, always or never", gamespy);
        }
    }

    RelayPolicy relayPolicy() {
        return RelayPolicy.valueOf(gamespy.toUpperCase(Locale.ROOT));
    }
}
