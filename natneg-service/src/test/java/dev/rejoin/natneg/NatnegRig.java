package dev.rejoin.natneg;

import dev.rejoin.contracts.internal.App;
import dev.rejoin.testkit.ServiceRig;
import java.util.Map;

/** The one running service that this module's tests share. */
public final class NatnegRig {
    public static final ServiceRig RIG = new ServiceRig(
            App.NATNEG,
            NatnegApplication.class,
            Map.of(
                    "rejoin.stun.port",
                    0,
                    "rejoin.limits.candidate-swaps-per-session",
                    "20/1m",
                    "rejoin.relay.ports",
                    0,
                    "rejoin.limits.gamespy-negotiations",
                    20,
                    "rejoin.limits.relays-per-account",
                    3,
                    "rejoin.limits.relays-per-address",
                    5,
                    "rejoin.limits.relay-bytes-per-second",
                    20_000));

    private NatnegRig() {}
}
