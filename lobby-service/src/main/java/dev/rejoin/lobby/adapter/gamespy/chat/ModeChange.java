package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One letter of a {@code MODE} command. The argument is empty if it takes none. */
record ModeChange(boolean on, char letter, String argument) {
    private static final String FLAGS = "eimnpst";
    private static final int MAX_CHANGES = 16;
    private static final int MAX_ARGUMENT = 128;

    /** Arguments follow all the letters, as in {@code -i-p+l+e 2}. Unknown letters are passed over. */
    static List<ModeChange> parse(IrcLine line) {
        List<ModeChange> changes = new ArrayList<>();
        boolean on = true;
        int next = 2;
        String letters = line.parameter(1);
        for (int i = 0; i < letters.length(); i++) {
            char letter = letters.charAt(i);
            if (letter == '+' || letter == '-') {
                on = letter == '+';
            } else if (FLAGS.indexOf(letter) >= 0 || (letter == 'l' && !on)) {
                changes.add(new ModeChange(on, letter, ""));
            } else if ("bklov".indexOf(letter) >= 0) {
                changes.add(withArgument(on, letter, line.parameter(next++)));
            }
        }
        if (changes.size() > MAX_CHANGES) {
            throw Refusal.invalid("One command may change " + MAX_CHANGES + " modes.");
        }
        return changes;
    }

    /** The letters, and then the arguments. */
    static List<String> words(List<ModeChange> changes) {
        String letters = changes.stream()
                .map(change -> (change.on ? "+" : "-") + change.letter)
                .collect(Collectors.joining());
        return Stream.concat(
                        Stream.of(letters),
                        changes.stream().map(ModeChange::argument).filter(word -> !word.isEmpty()))
                .toList();
    }

    ChatChannel applyTo(ChatChannel channel) {
        if (letter == 'o' || letter == 'v') {
            ChannelMember member = channel.named(argument);
            return channel.with(new ChannelMember(
                    member.user(),
                    letter == 'o' ? on : member.operator(),
                    letter == 'v' ? on : member.voiced(),
                    member.keys()));
        }
        ChannelSettings settings = channel.settings();
        String flags = settings.flags();
        int limit = settings.limit();
        String password = settings.password();
        List<String> bans = new ArrayList<>(settings.bans());
        switch (letter) {
            case 'l' -> limit = on ? Integer.parseInt(argument) : 0;
            case 'k' -> password = on ? argument : "";
            case 'b' -> {
                bans.remove(argument);
                if (on) {
                    bans.add(argument);
                }
            }
            default -> flags = flags.replace(String.valueOf(letter), "") + (on ? String.valueOf(letter) : "");
        }
        if (bans.size() > ChannelSettings.MAX_LISTED) {
            throw new IrcErrorException(
                    478, channel.name(), "A channel may have " + ChannelSettings.MAX_LISTED + " bans.");
        }
        return channel.with(new ChannelSettings(
                settings.topic(), flags, limit, password, bans, settings.invited(), settings.keys()));
    }

    private static ModeChange withArgument(boolean on, char letter, String argument) {
        if (letter == 'k' && !on) {
            return new ModeChange(false, letter, "*");
        }
        if (!argument.matches(letter == 'l' ? "[0-9]{1,9}" : "(?!:)[^\\x00- ]{1," + MAX_ARGUMENT + "}")) {
            String needed =
                    letter == 'l' ? "a number" : "a word of 1 to " + MAX_ARGUMENT + " characters, with no colon first";
            throw new IrcErrorException(461, "MODE", "The mode %s needs %s.".formatted(letter, needed));
        }
        return new ModeChange(on, letter, argument);
    }
}
