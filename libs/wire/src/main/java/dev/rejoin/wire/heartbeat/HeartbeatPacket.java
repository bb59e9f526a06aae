package dev.rejoin.wire.heartbeat;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One heartbeat. Its texts go as UTF-8, like those of the HTTP API.
 *
 * @param map empty to leave it as it is
 * @param rules to merge; an empty value removes a rule
 * @param players null to leave the roster as it is
 */
public record HeartbeatPacket(
        String server,
        long sequence,
        String map,
        Map<String, String> rules,
        @Nullable List<Player> players,
        List<Frag> frags) {
    /** @param id 0 for a player without a profile */
    public record Player(int id, int score, String name) {
        public static final int NO_SCORE = Integer.MIN_VALUE;
    }

    public record Frag(int killer, int victim) {}
}
