package dev.rejoin.client;

import java.util.List;

/** Builds the request for {@link Matches#start}. */
public final class MatchRequest {

    final Fields fields = new Fields();

    /**
     * @param level its script, such as {@code load_BO}, or its checksum, such as {@code 0x2a179957}
     * @param players their profile ids
     */
    public MatchRequest(String level, List<Integer> players) {
        fields.put("level", level);
        fields.put("players", List.copyOf(players));
    }

    public MatchRequest mode(String mode) {
        fields.put("mode", mode);
        return this;
    }

    public MatchRequest server(String serverId) {
        fields.put("server", serverId);
        return this;
    }
}
