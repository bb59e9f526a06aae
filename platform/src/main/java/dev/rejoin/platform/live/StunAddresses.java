package dev.rejoin.platform.live;

import dev.rejoin.platform.backplane.Backplane;
import java.util.List;

/**
 * Where players reach STUN, as natneg-service announces it and motd-service shows it. A wildcard IP stands for
 * whichever of the machine's addresses the player reached the gateway at.
 */
public record StunAddresses(List<String> addresses) {
    public static SharedValue<StunAddresses> on(Backplane backplane) {
        return new SharedValue<>(backplane, "stun", StunAddresses.class);
    }
}
