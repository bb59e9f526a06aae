package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.game.ChatQuirks;
import dev.rejoin.lobby.filter.LikePattern;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules of nicks and channel names. */
final class ChatNames {
    /** Of the nicks that the server makes up. GameSpy's later SDKs allow no longer one. */
    static final int NICK_LENGTH = 20;

    static final int CHANNEL_LENGTH = 128;
    private static final int USER_LENGTH = 64;
    private static final Pattern NICK = Pattern.compile("(?![#+:@]|\\*$)[\"-\\xff]+");

    /** A comma parts a message's targets, and the rest cannot be seen. */
    private static final Pattern UNFIT_FOR_NICKS = Pattern.compile("[,\\x7f-\\xa0\\xad]");

    private static final Pattern NUMBER_IN_BRACKETS = Pattern.compile(".*([\\[({<])([0-9]{1,10})[\\])}>][^a-z0-9]*");
    private static final Pattern CHANNEL = Pattern.compile("#[!-~\\xa1-\\xff&&[^,]]{1," + (CHANNEL_LENGTH - 1) + "}");
    private static final Pattern OFFICIAL = Pattern.compile("(?i)#GSP![^!]*|#GPG!.*");

    private ChatNames() {}

    static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    static boolean same(String one, String other) {
        return fold(one).equals(fold(other));
    }

    static String cut(String text, int length) {
        return text.substring(0, Math.min(length, text.length()));
    }

    static String replaceAny(String text, String characters, char replacement) {
        String result = text;
        for (int i = 0; i < characters.length(); i++) {
            result = result.replace(characters.charAt(i), replacement);
        }
        return result;
    }

    /** Every character that GameSpy's SDK allows is allowed, as a game would offer the same nick again. */
    static boolean isNick(String nick, int maxLength) {
        return nick.length() <= maxLength && NICK.matcher(nick).matches();
    }

    static void requireNick(String nick, int maxLength) {
        if (!isNick(nick, maxLength)) {
            throw new IrcErrorException(
                    432,
                    nick,
                    "A nick has 1 to " + maxLength + " characters, without spaces or ! and with none of #+:@ first.");
        }
    }

    /** The nick as other players get it. */
    static String safeNick(String nick, ChatQuirks quirks) {
        return replaceAny(UNFIT_FOR_NICKS.matcher(nick).replaceAll("_"), quirks.unsafeInNicks(), '_');
    }

    /** Whether it has the form of {@link #nickOf}, to the eye, or is the word with which Peer ends its own lists. */
    static boolean isReserved(String nick) {
        Matcher parts = NUMBER_IN_BRACKETS.matcher(skeleton(nick));
        return nick.equals("(END)") || (parts.matches() && parts.group(1).equals("["));
    }

    /** The number that ends a nick, in brackets of any shape, or else 0. */
    static int numberIn(String nick) {
        Matcher parts = NUMBER_IN_BRACKETS.matcher(skeleton(nick));
        return parts.matches() ? (int) Math.min(Integer.MAX_VALUE, Long.parseLong(parts.group(2))) : 0;
    }

    static boolean lookAlike(String one, String other) {
        return skeleton(one).replaceAll("[^a-z0-9]", "").equals(skeleton(other).replaceAll("[^a-z0-9]", ""));
    }

    /** Without accents and small marks, and with a digit for each letter that looks like one. */
    private static String skeleton(String nick) {
        return fold(Normalizer.normalize(nick, Normalizer.Form.NFKD))
                .replaceAll("[\\p{M} .,'`_\\xb7-]", "")
                .replaceAll("[il|\\xa1\\xa6]", "1")
                .replaceAll("[o\\xf8]", "0");
    }

    static void requireChannel(String name) {
        if (!CHANNEL.matcher(name).matches()) {
            throw new IrcErrorException(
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

    /** A nick that any IRC client accepts. Underground shows only what follows the first {@code _}, so none comes after the start. */
    static String nickLike(String name, String suffix) {
        String plain = Normalizer.normalize(name, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^A-Za-z0-9]", "-");
        return cut(plain.matches("[A-Za-z].*") ? plain : "_" + plain, NICK_LENGTH - suffix.length()) + suffix;
    }

    /** Games read an address and a profile id from it, so only what would spoil a source is changed. */
    static String userName(String given) {
        return cut(given, USER_LENGTH).replaceAll("[\\x00- !@]", "_");
    }

    static LikePattern mask(String mask) {
        return new LikePattern(mask, '*', '?');
    }
}
