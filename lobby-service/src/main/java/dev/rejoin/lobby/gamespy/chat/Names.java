package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.platform.api.PlayerRef;
import java.util.Locale;
import java.util.regex.Pattern;

/** The rules of nicks and channel names. */
final class Names {
    static final int NICK_LENGTH = 20;
    static final int CHANNEL_LENGTH = 128;
    private static final int USER_LENGTH = 64;
    private static final Pattern NICK = Pattern.compile("(?![#+:$&])[!-~\\xa1-\\xff&&[^!@,*?]]{1," + NICK_LENGTH + "}");
    private static final Pattern PORTED = Pattern.compile(".*\\[([0-9]{1,10})]");
    private static final Pattern CHANNEL = Pattern.compile("#[!-~\\xa1-\\xff&&[^,]]{1," + (CHANNEL_LENGTH - 1) + "}");
    private static final Pattern OFFICIAL = Pattern.compile("(?i)#GSP![^!]*|#GPG!.*");

    private Names() {}

    static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    static boolean same(String one, String other) {
        return fold(one).equals(fold(other));
    }

    static String cut(String text, int length) {
        return text.substring(0, Math.min(length, text.length()));
    }

    static void requireNick(String nick) {
        if (!NICK.matcher(nick).matches()) {
            throw new Denial(
                    432,
                    nick,
                    "A nick has 1 to " + NICK_LENGTH
                            + " characters, without spaces or any of !@,*? and with none of #+:$& first.");
        }
        if (PORTED.matcher(nick).matches()) {
            throw new Denial(433, nick, "Nicks that end in a number in brackets are taken.");
        }
    }

    static void requireChannel(String name) {
        if (!CHANNEL.matcher(name).matches()) {
            throw new Denial(
                    403, name, "A channel's name starts with # and has 2 to " + CHANNEL_LENGTH + " characters.");
        }
    }

    /** Title and group channels belong to the game, and have no operator. */
    static boolean official(String channel) {
        return OFFICIAL.matcher(channel).matches();
    }

    /** Unique without any record, as no connection may take a nick of this form. */
    static String nickOf(PlayerRef player) {
        return nickLike(player.name(), "[" + player.id() + "]");
    }

    /** A nick that any IRC client accepts. */
    static String nickLike(String name, String suffix) {
        String plain = java.text.Normalizer.normalize(name, java.text.Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^A-Za-z0-9_-]", "_");
        return cut(plain.matches("[A-Za-z_].*") ? plain : "_" + plain, NICK_LENGTH - suffix.length()) + suffix;
    }

    /** Games read an address and a profile id from it, so only what would spoil a source is changed. */
    static String userName(String given) {
        return cut(given, USER_LENGTH).replaceAll("[\\x00- !@]", "_");
    }

    /** A mask with {@code *} and {@code ?}, in time that is at most the product of the lengths. */
    static boolean matches(String givenMask, String givenText) {
        String mask = fold(givenMask);
        String text = fold(givenText);
        int at = 0;
        int star = -1;
        int resume = 0;
        int read = 0;
        while (read < text.length()) {
            if (at < mask.length() && mask.charAt(at) == '*') {
                star = at++;
                resume = read;
            } else if (at < mask.length() && (mask.charAt(at) == '?' || mask.charAt(at) == text.charAt(read))) {
                at++;
                read++;
            } else if (star >= 0) {
                at = star + 1;
                read = ++resume;
            } else {
                return false;
            }
        }
        return mask.substring(at).chars().allMatch(c -> c == '*');
    }
}
