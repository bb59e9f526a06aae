package dev.rejoin.profile.adapter.gamespy;

import dev.rejoin.contracts.game.ProfileQuirks;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.GpText;
import java.util.ArrayList;
import java.util.List;

/** Turns a friend's message or an admin's notice into as many buddy messages as a title's buffers need. */
final class TextMessages {
    /** Games ask for the profile of a message's sender, and the client code takes no id below 1. */
    static final int NOTICE_SENDER = Integer.MAX_VALUE;

    static final String NOTICE_NICK = "Server notice";

    private TextMessages() {}

    /** Where a title puts its player's name on the first line, that name is the one that the reader knows. */
    static List<BuddyMessage> fromFriend(ProfileQuirks quirks, int from, String name, String text) {
        String[] lines = text.split("\n", 2);
        Integer senderLength = quirks.senderLength();
        return senderLength != null
                        && lines.length == 2
                        && lines[0].length() <= senderLength
                        && !lines[0].isBlank()
                        && !lines[1].isBlank()
                ? parts(quirks, from, lines[0], lines[1])
                : parts(quirks, from, name, text);
    }

    static List<BuddyMessage> notice(ProfileQuirks quirks, String text) {
        return parts(quirks, NOTICE_SENDER, NOTICE_NICK, text);
    }

    private static List<BuddyMessage> parts(ProfileQuirks quirks, int from, String name, String text) {
        Integer senderLength = quirks.senderLength();
        String heading = senderLength == null ? "" : GpText.fit(oneLine(name), senderLength) + "\n";
        return split(GpText.fit(senderLength == null ? text : oneLine(text), Integer.MAX_VALUE), quirks.messageLength())
                .stream()
                .map(part -> new BuddyMessage(BuddyMessage.TEXT, from, heading + part))
                .toList();
    }

    /** Between words where it can. No part is blank: Underground 2 crashes over an empty message. */
    private static List<String> split(String text, int length) {
        List<String> parts = new ArrayList<>();
        String rest = text;
        while (rest.length() > length) {
            int space = rest.lastIndexOf(' ', length);
            boolean betweenWords = space > length / 2;
            parts.add(rest.substring(0, betweenWords ? space : length));
            rest = rest.substring(betweenWords ? space + 1 : length);
        }
        parts.add(rest);
        parts.removeIf(String::isBlank);
        return parts;
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\p{Cntrl}+", " ");
    }
}
