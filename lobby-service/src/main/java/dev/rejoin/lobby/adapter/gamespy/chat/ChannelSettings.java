package dev.rejoin.lobby.adapter.gamespy.chat;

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
record ChannelSettings(
        String topic,
        String flags,
        int limit,
        String password,
        List<String> bans,
        List<String> invited,
        Map<String, String> keys) {
    static final ChannelSettings NEW = new ChannelSettings("", "nt", 0, "", List.of(), List.of(), Map.of());
    static final int MAX_LISTED = 32;

    boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    boolean isHidden() {
        return has('s') || has('p');
    }

    /** Whether a stranger cannot find it or join it. */
    boolean isLocked() {
        return isHidden() || has('i') || !password.isEmpty();
    }

    /** Anyone could join it, and so may read its keys without that, as games do to show a match before entering. */
    boolean isOpen() {
        return !isLocked() && bans.isEmpty();
    }

    ChannelSettings withTopic(String newTopic) {
        return new ChannelSettings(newTopic, flags, limit, password, bans, invited, keys);
    }

    ChannelSettings withKeys(Map<String, String> newKeys) {
        return new ChannelSettings(topic, flags, limit, password, bans, invited, newKeys);
    }

    ChannelSettings inviting(ChatUser user) {
        List<String> latest = Stream.concat(
                        invited.stream().skip(invited.size() < MAX_LISTED ? 0 : 1), Stream.of(user.id()))
                .toList();
        return new ChannelSettings(topic, flags, limit, password, bans, latest, keys);
    }

    /** @param headcount without the user */
    void requireAdmits(String channel, ChatUser user, String given, int headcount) {
        if (bans.stream().anyMatch(mask -> ChatNames.mask(mask).matches(user.source()))) {
            throw new IrcErrorException(474, channel, "You are banned from this channel.");
        }
        if (has('i') && !invited.contains(user.id())) {
            throw new IrcErrorException(473, channel, "This channel is for invited players.");
        }
        if (!password.isEmpty() && !password.equals(given)) {
            throw new IrcErrorException(475, channel, "The password is wrong.");
        }
        if (limit > 0 && headcount >= limit) {
            throw new IrcErrorException(471, channel, "This channel is full: it holds " + limit + ".");
        }
    }
}
