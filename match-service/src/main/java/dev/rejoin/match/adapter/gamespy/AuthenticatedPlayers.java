package dev.rejoin.match.adapter.gamespy;

import dev.rejoin.contracts.gamespy.GameSpyLogins.Login;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Who has authenticated on one connection. A host may do that for each player who joins it. */
final class AuthenticatedPlayers {
    private static final int MAX_CD_KEYS = 256;

    private final Map<Integer, Login> logins = new HashMap<>();
    /** Oldest first. */
    private final Set<Integer> byCdKey = new LinkedHashSet<>();

    void add(Login login) {
        logins.put(login.profileId(), login);
    }

    void addByCdKey(int id) {
        byCdKey.remove(id);
        byCdKey.add(id);
        if (byCdKey.size() > MAX_CD_KEYS) {
            byCdKey.remove(byCdKey.iterator().next());
        }
    }

    Optional<Login> loginOf(int profileId) {
        return Optional.ofNullable(logins.get(profileId));
    }

    boolean hasByCdKey(int id) {
        return byCdKey.contains(id);
    }
}
