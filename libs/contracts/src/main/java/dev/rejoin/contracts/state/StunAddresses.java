package dev.rejoin.contracts.state;

import java.util.List;

/**
 * Where players reach STUN, as natneg-service announces it and motd-service shows it. A wildcard IP stands for
 * whichever of the machine's addresses the player reached the gateway at.
 */
public record StunAddresses(List<String> addresses) {
    /** Its name among the values that the whole deployment shares. */
    public static final String KEY = "stun";
}
