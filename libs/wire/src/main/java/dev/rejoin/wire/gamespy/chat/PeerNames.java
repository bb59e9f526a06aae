package dev.rejoin.wire.gamespy.chat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names that GameSpy's Peer library gives to users and channels. */
public final class PeerNames {
    /** 192.0.2.1, which leads nowhere. Peer reads no profile id from a user name that has the address 0. */
    public static final int NO_ADDRESS = 0xC0000201;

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

    /** A user name that is not Peer's stays as it is, here and in {@link #withoutAddress}. */
    public static String withProfile(String user, int profileId) {
        return isPeers(user) ? user.substring(0, 10) + "|" + profileId : user;
    }

    public static String withoutAddress(String user) {
        return isPeers(user) ? user(NO_ADDRESS, 0).substring(0, 10) + user.substring(10) : user;
    }

    /** As loosely as Peer itself tells. */
    private static boolean isPeers(String user) {
        return user.length() >= 12
                && (user.charAt(0) == 'X' || user.charAt(9) == 'X')
                && user.substring(1, 9).matches("[" + DIGITS + "]+");
    }

    /** The gamename in the name of a title's channel or of a staging channel, or else empty. */
    public static String gamenameOf(String channel) {
        return channel.regionMatches(true, 0, "#GSP!", 0, 5) ? channel.split("!", -1)[1] : "";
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
