package dev.rejoin.simulation.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import dev.rejoin.wire.gamespy.motd.ChecksummedMotd;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What Underground 2 would refuse, or copy past the end of a buffer. The numbers are from the code of the two
 * Underground games, and on purpose not from the game file, whose guards they put to the test.
 */
final class Thug2Checks {
    private static final int VALUE_BYTES = 32;
    private static final int ROOM_LABEL_BYTES = 64;
    private static final int NICK_BYTES = 31;
    private static final int MENU_LINE_BYTES = 96;
    private static final int SENDER_BYTES = 16;
    private static final int MESSAGE_BYTES = 64;
    private static final int TOP_LIST_BYTES = 153_600;

    private final Narrator narrator;

    Thug2Checks(Narrator narrator) {
        this.narrator = narrator;
    }

    String motd(String file) {
        Optional<String> message = ChecksummedMotd.readBinary(file.getBytes(ISO_8859_1));
        narrator.expect(
                message.isPresent(), "a motd.dat with the right checksum, without which the game stays offline");
        return message.orElseThrow();
    }

    /** Gives the room's line in the menu. */
    String room(Map<String, String> keys) {
        for (String key : List.of("numwaiting", "maxplayers", "minrating", "maxrating")) {
            narrator.expect(keys.getOrDefault(key, "").matches("[0-9]+"), "a number as a room's " + key);
        }
        String label = "%s (%s/%s)".formatted(keys.get("hostname"), keys.get("numwaiting"), keys.get("maxplayers"));
        return fitting("a room's name and counts", label, ROOM_LABEL_BYTES);
    }

    /** The game shows only what follows the first underscore. */
    String nameIn(String nick) {
        narrator.expect(!nick.contains("%") && !nick.contains("\\"), "a nick that the game can use as a format");
        return fitting("a nick", nick, NICK_BYTES).substring(nick.indexOf('_') + 1);
    }

    Map<String, String> server(Map<String, String> keys) {
        for (String key : List.of("mapname", "gametype")) {
            fitting(key, keys.getOrDefault(key, ""), VALUE_BYTES);
        }
        return keys;
    }

    BuddyStatus status(BuddyStatus status) {
        narrator.expect(
                status.code() != BuddyStatus.PLAYING || status.location().matches("10thug211(:[^:]+){3}:.*"),
                "a playing friend's location to have an address, which the game takes apart unchecked");
        fitting("a status", status.text(), MENU_LINE_BYTES);
        fitting("a location", status.location(), MENU_LINE_BYTES);
        return status;
    }

    /** Gives the text, which follows the sender's name. */
    String message(String message) {
        String[] parts = message.split("\n", 2);
        narrator.expect(
                parts.length == 2 && !parts[0].isEmpty() && !parts[1].isEmpty(), "a name and a line as a message");
        fitting("a sender's name", parts[0], SENDER_BYTES);
        return fitting("a message", parts[1], MESSAGE_BYTES);
    }

    /** Index 0 has the rating, and each further one a level. */
    void personalStats(int index, String data) {
        narrator.expect(
                data.matches(index == 0 ? "\\\\Rating\\\\[0-9]+" : "\\\\HighScore\\\\[0-9]+\\\\HighCombo\\\\[0-9]+"),
                "all of the keys, in the game's order, at index " + index);
    }

    List<String> topList(String name, String file, List<Integer> levels) {
        List<String> lines = fitting(name, file, TOP_LIST_BYTES).lines().toList();
        Set<String> headings = levels.stream().map(level -> "Level:" + level).collect(Collectors.toSet());
        boolean dated = name.contains("_mo");
        narrator.expect(
                !dated || (!lines.isEmpty() && lines.get(0).matches(".{1,31}")), "a date at the top of " + name);
        for (String line : lines.subList(dated ? 1 : 0, lines.size())) {
            narrator.expect(
                    headings.contains(line) || line.matches("[0-9]+:[0-9]+:[^:\\\\]{1,31}"),
                    "a level of the game, or a score, a rating and a name, in each line of " + name);
        }
        return lines;
    }

    /** A buffer also holds the closing zero. */
    private String fitting(String what, String text, int bufferBytes) {
        narrator.expect(text.length() < bufferBytes, "%s to fit the game's %d bytes".formatted(what, bufferBytes));
        return text;
    }
}
