package dev.rejoin.match.snapshot;

import java.util.List;
import java.util.Map;

/**
 * What a host reports of a match.
 *
 * @param match the host's own number for it
 * @param begunHere whether it began on the connection over which this came
 * @param text the pairs as they are kept for the admin
 */
public record Snapshot(
        int match, boolean done, boolean begunHere, List<Map.Entry<String, String>> pairs, String text) {}
