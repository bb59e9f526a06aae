package dev.rejoin.wire.gamespy.chat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names that GameSpy's Peer library gives to users and channels. */
public final class PeerNames {
    private static final String DIGITS = "aFl4uOD9sfWq1vGp";
    private static final int MASK = 0xC3801DC7;
    private static final Pattern USER = Pattern.compile("X.{8}X\\|([1-9][0-9]{0,9})");
    private static final Pattern GROUP = Pattern.compile("(?i)#GPG!([1-9][0-9]{0,8})");

    private PeerNames() {}

    /** @param ip an IPv4 address, first byte highest, which anyone can read from the result */
    public static String user(int ip, int profileId) {
        StringBuilder name = new StringBuilder("X");
        int hidden = Integer.reverseBytes(ip) ^ MASK;
        for (int shift = 28; shift >= 0; shift -= 4) {
            name.append(DIGITS.charAt((hidden >>> shift) & 0xf));
        }
        return name.append("X|").append(profileId).toString();
    }

    /** The profile id in a user name, or 0. Nothing proves it. */
    public static int claimedProfile(String user) {
        Matcher parts = USER.matcher(user);
        long id = parts.matches() ? Long.parseLong(parts.group(1)) : 0;
        return id <= Integer.MAX_VALUE ? (int) id : 0;
    }

    public static String groupChannel(int groupId) {
        return "#GPG!" + groupId;
    }

    /** The id in a group channel's name, or 0. */
    public static int groupOf(String channel) {
        Matcher parts = GROUP.matcher(channel);
        return parts.matches() ? Integer.parseInt(parts.group(1)) : 0;
    }
}
