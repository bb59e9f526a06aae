package dev.rejoin.lobby.adapter.gamespy.report;

import dev.rejoin.wire.gamespy.BackslashPairs;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A status of version 1 comes in datagrams with a {@code queryid} such as 7.2, the second part of the host's seventh
 * answer, in any order. The last has the key {@code final}. Parts without such an id count in the order that they come.
 */
final class StatusParts {
    /** Unreal sends one for each player. */
    private static final int MOST_PARTS = 72;

    private static final int MOST_CHARACTERS = 32_768;
    private static final Pattern QUERY_ID = Pattern.compile("([0-9]{1,10})\\.([0-9]{1,3})");
    private static final Set<String> FRAMING = Set.of("queryid", "final");

    /** By the host's number for it. The end of its answer to the challenge may come here, and so may a second status. */
    private final Map<String, Answer> answers = new HashMap<>();

    private final StringBuilder unnumbered = new StringBuilder();
    private int parts;
    private int characters;

    private static final class Answer {
        final SortedMap<Integer, String> parts = new TreeMap<>();
        int last = Integer.MAX_VALUE;

        String text() {
            return String.join("", parts.values());
        }

        /** Most count from 1, and some from 0. */
        boolean isWhole() {
            return parts.lastKey() == last && parts.tailMap(1).size() == last;
        }
    }

    /** The whole status, once it is there. Of a longer one than we take, the first parts must do. */
    Optional<BackslashPairs> add(BackslashPairs part) {
        if (isFull()) {
            return Optional.empty();
        }
        String text = new BackslashPairs(part.list().stream()
                        .filter(pair -> !FRAMING.contains(pair.key()))
                        .toList())
                .text();
        parts++;
        characters += text.length();
        boolean last = part.get("final").isPresent();
        Matcher id = QUERY_ID.matcher(part.get("queryid").orElse(""));
        if (!id.matches()) {
            unnumbered.append(text);
            return last || isFull() ? status(longestAnswer()) : Optional.empty();
        }
        Answer answer = answers.computeIfAbsent(id.group(1), unused -> new Answer());
        int number = Integer.parseInt(id.group(2));
        answer.parts.put(number, text);
        if (last) {
            answer.last = number;
        }
        return answer.isWhole() || isFull() ? status(answer.text()) : Optional.empty();
    }

    private String longestAnswer() {
        return answers.values().stream()
                .map(Answer::text)
                .max(Comparator.comparingInt(String::length))
                .orElse("");
    }

    private boolean isFull() {
        return parts >= MOST_PARTS || characters >= MOST_CHARACTERS;
    }

    /** The Serious Engine numbers only its last part, and calls it the first. */
    private Optional<BackslashPairs> status(String numbered) {
        return Optional.of(BackslashPairs.parse(unnumbered + numbered))
                .filter(status -> !status.list().isEmpty());
    }
}
