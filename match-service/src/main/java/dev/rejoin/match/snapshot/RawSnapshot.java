package dev.rejoin.match.snapshot;

import dev.rejoin.contracts.game.StatsRules.SnapshotKeys;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A snapshot in the form in which it may be stored.
 *
 * @param players the profiles that it seems to name, for erasure
 */
record RawSnapshot(
        String matchId, String gamename, InetAddress address, boolean done, List<Integer> players, String data) {
    /** A player's answer is a weak hash of their password, and without a mapping any key may hold it. */
    private static final Pattern MD5 = Pattern.compile("[0-9a-fA-F]{32}");

    static RawSnapshot of(SnapshotOrigin origin, Snapshot snapshot) {
        SnapshotKeys keys = origin.game().gamespy().stats().snapshot();
        String prefix = (keys == null ? "pid" : keys.profile()) + "_";
        return new RawSnapshot(
                origin.matchId(snapshot.match()),
                origin.gamename(),
                origin.address(),
                snapshot.done(),
                snapshot.pairs().stream()
                        .filter(pair -> pair.getKey().startsWith(prefix)
                                && pair.getValue().matches("[0-9]{1,9}"))
                        .map(pair -> Integer.valueOf(pair.getValue()))
                        .distinct()
                        .toList(),
                MD5.matcher(snapshot.text()).replaceAll("(hash)"));
    }
}
