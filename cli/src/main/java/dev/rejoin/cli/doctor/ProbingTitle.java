package dev.rejoin.cli.doctor;

import dev.rejoin.contracts.game.BuiltInGames;
import dev.rejoin.contracts.game.Compatibility.Service;
import dev.rejoin.contracts.game.GameSpyRules;
import dev.rejoin.contracts.internal.WellKnownPort;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A title in whose name the doctor asks. Of a built-in one it knows what the real game holds, and so can tell a mistake
 * in the operator's file. Any other is taken to use every port.
 */
record ProbingTitle(
        String gamename, @Nullable String key, @Nullable Integer productId, Set<Service> services) {
    static ProbingTitle named(String gamename) {
        return BuiltInGames.byGamename(gamename)
                .map(builtIn -> {
                    GameSpyRules.Title title =
                            builtIn.game().gamespy().title(gamename).orElseThrow();
                    return new ProbingTitle(
                            gamename,
                            title.key(),
                            title.productId(),
                            builtIn.compatibility().services());
                })
                .orElseGet(() -> new ProbingTitle(gamename, null, null, EnumSet.allOf(Service.class)));
    }

    boolean uses(WellKnownPort port) {
        return switch (port) {
            case GAMESPY_REPORTING -> true;
            case GAMESPY_LIST_V1 -> services.contains(Service.LIST_V1) || services.contains(Service.LIST_V1_ENCTYPE2);
            case GAMESPY_BROWSING -> services.contains(Service.LIST_V2);
            case GAMESPY_CHAT -> services.contains(Service.CHAT);
            case GAMESPY_NATNEG -> services.contains(Service.NATNEG);
            case GAMESPY_PROFILES, GAMESPY_SEARCH -> services.contains(Service.PROFILES);
            case GAMESPY_STATS -> services.contains(Service.STATS);
            case GAMESPY_KEYS -> services.contains(Service.CD_KEYS);
            default -> false;
        };
    }
}
