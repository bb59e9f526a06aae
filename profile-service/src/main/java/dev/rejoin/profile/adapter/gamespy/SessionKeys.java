package dev.rejoin.profile.adapter.gamespy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.gamespy.GameSpyLogins;
import dev.rejoin.contracts.internal.DeploymentSecret;
import dev.rejoin.wire.gamespy.BackslashPairs;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The {@code sesskey} that a login is given, and shows to the search port. */
@Component
class SessionKeys {
    private final GameSpyLogins logins;
    private final DeploymentSecret secret;

    SessionKeys(GameSpyLogins logins, DeploymentSecret secret) {
        this.logins = logins;
        this.secret = secret;
    }

    /** Positive, and the same on every replica. */
    int of(String session) {
        return Math.max(
                1, HexFormat.fromHexDigits(secret.digest("gamespy-session", session.getBytes(UTF_8)), 0, 8) >>> 1);
    }

    /** The profile whose login a search comes from. The key is short, so it counts only from that login's address. */
    Optional<Integer> searcher(Game game, BackslashPairs request, InetAddress from) {
        return request.integer("sesskey")
                .flatMap(key -> request.integer("profileid")
                        .filter(id -> logins.allOf(game, id).stream()
                                .anyMatch(login -> login.isFrom(from) && of(login.session()) == key)));
    }
}
