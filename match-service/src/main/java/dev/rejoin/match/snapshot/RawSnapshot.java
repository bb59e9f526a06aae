package dev.rejoin.match.snapshot;

import dev.rejoin.contracts.game.StatsRules.SnapshotKeys;
import dev.rejoin.wire.gamespy.stats.ToStats;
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

    static RawSnapshot of(SnapshotOrigin origin, ToStats.Snapshot snapshot) {
        SnapshotKeys keys = origin.game().gamespy().stats().snapshot();
        String prefix = (keys == null ? "pid" : keys.profile()) + "_";
        return new RawSnapshot(
                origin.matchId(snapshot.match()),
                origin.gamename(),
                origin.address(),
                snapshot.done(),
                snapshot.pairs().list().stream()
                        .filter(pair ->
                                pair.key().startsWith(prefix) && pair.value().matches("[0-9]{1,9}"))
                        .map(pair -> Integer.valueOf(pair.value()))
                        .distinct()
                        .toList(),
                MD5.matcher(snapshot.pairs().text()).replaceAll("(hash)"));
    }
}
