package dev.rejoin.wire.gamespy.gp;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a buddy is doing.
 *
 * @param location the game's own text, which often says where to join
 */
public record BuddyStatus(int code, String text, String location) {
    public static final int OFFLINE = 0;
    public static final int ONLINE = 1;
    public static final int PLAYING = 2;
    public static final int STAGING = 3;
    public static final int CHATTING = 4;
    public static final int AWAY = 5;
    public static final BuddyStatus GONE = new BuddyStatus(OFFLINE, "Offline", "");

    private static final Pattern FORM =
            Pattern.compile("\\|s\\|([0-9])\\|ss\\|([^|]*)\\|ls\\|([^|]*)\\|ip\\|-?[0-9]+\\|p\\|[0-9]+");

    public static Optional<BuddyStatus> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? Optional.of(new BuddyStatus(Integer.parseInt(parts.group(1)), parts.group(2), parts.group(3)))
                : Optional.empty();
    }

    /** Without an address, so that nobody learns it and clients send their messages through the server. */
    public String encode() {
        return "|s|" + code + "|ss|" + GpText.field(text) + "|ls|" + GpText.field(location) + "|ip|0|p|0";
    }
}
