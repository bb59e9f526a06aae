package dev.rejoin.lobby.gamespy.chat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All of a channel but its members.
 *
 * @param flags the letters of the modes that take no argument
 * @param limit 0 for none
 * @param password empty for none
 * @param invited the ids of users, oldest first
 */
record Setup(
        String topic,
        String flags,
        int limit,
        String password,
        List<String> bans,
        List<String> invited,
        Map<String, String> keys) {
    static final Setup NEW = new Setup("", "nt", 0, "", List.of(), List.of(), Map.of());
    static final int MAX_LISTED = 32;

    boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    Setup withTopic(String newTopic) {
        return new Setup(newTopic, flags, limit, password, bans, invited, keys);
    }

    Setup withKeys(Map<String, String> newKeys) {
        return new Setup(topic, flags, limit, password, bans, invited, newKeys);
    }

    Setup inviting(User user) {
        List<String> latest = Stream.concat(
                        invited.stream().skip(invited.size() < MAX_LISTED ? 0 : 1), Stream.of(user.id()))
                .toList();
        return new Setup(topic, flags, limit, password, bans, latest, keys);
    }

    /** @param headcount without the user */
    void requireAdmits(String channel, User user, String given, int headcount) {
        if (bans.stream().anyMatch(mask -> Names.matches(mask, user.source()))) {
            throw new Denial(474, channel, "You are banned from this channel.");
        }
        if (has('i') && !invited.contains(user.id())) {
            throw new Denial(473, channel, "This channel is for invited players.");
        }
        if (!password.isEmpty() && !password.equals(given)) {
            throw new Denial(475, channel, "The password is wrong.");
        }
        if (limit > 0 && headcount >= limit) {
            throw new Denial(471, channel, "This channel is full: it holds " + limit + ".");
        }
    }
}
