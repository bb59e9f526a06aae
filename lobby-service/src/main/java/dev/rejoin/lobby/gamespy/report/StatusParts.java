package dev.rejoin.lobby.gamespy.report;

import dev.rejoin.wire.gamespy.Pairs;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A status of version 1 comes in datagrams with a {@code queryid} such as 7.2, in any order. The last has the key {@code final}. */
final class StatusParts {
    private static final int MOST = 8;
    private static final Pattern QUERY_ID = Pattern.compile("[0-9]+\\.([0-9]{1,2})");
    private final Map<Integer, String> parts = new TreeMap<>();
    private int last = MOST;
    /** The whole status, once it is there. Of a longer one, the first parts must do. */
    Optional<Pairs> add(Pairs part) {
        int number = part.get("queryid")
                .map(QUERY_ID::matcher)
                .filter(Matcher::matches)
                .map(id -> Integer.parseInt(id.group(1)))
                .orElse(parts.size() + 1);
        if (number < 1 || number > last) {
            return Optional.empty();
        }
        if (part.get("final").isPresent()) {
            last = number;
        }
        parts.put(
                number,
                new Pairs(part.list().stream()
                                .filter(pair -> !Set.of("queryid", "final").contains(pair.key()))
                                .toList())
                        .text());
        return IntStream.rangeClosed(1, last).allMatch(parts::containsKey)
                ? Optional.of(Pairs.parse(String.join("", parts.values())))
                : Optional.empty();
    }
}
