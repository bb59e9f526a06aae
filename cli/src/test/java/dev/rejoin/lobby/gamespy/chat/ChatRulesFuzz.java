package dev.rejoin.lobby.gamespy.chat;

import static dev.rejoin.cli.fuzz.Checks.matchesWildcards;
import static dev.rejoin.cli.fuzz.Checks.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.fuzz.Sample;
import dev.rejoin.cli.fuzz.Target;
import dev.rejoin.platform.api.PlayerRef;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.ChatHabits;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.core.env.StandardEnvironment;

/** What the chat server reads within a line: modes, keys, names and masks. */
public final class ChatRulesFuzz {
    private static final Limits LIMITS = new Limits(new StandardEnvironment());

    private ChatRulesFuzz() {}

    public static List<Target> targets() {
        return List.of(
                Target.ofText("chat-modes", ChatRulesFuzz::modes, "-i-l+lkbo-k 2 word *!*@a :ann"),
                Target.ofText(
                        "chat-keys",
                        ChatRulesFuzz::keys,
                        String.join(Sample.GAP, "\\b_flags\\s\\x\\1\\y\\", "\\username\\b_flags\\b_*", "XaaaaaaaaX|7")),
                Target.ofText("chat-spoken", ChatRulesFuzz::spoken, "\001ACTION a \\n " + "é".repeat(30) + "@@@ b\001"),
                Target.ofText("chat-names", ChatRulesFuzz::names, "ann", "Zoë [7]"),
                Target.ofText("chat-mask", ChatRulesFuzz::mask, "*!X?a*@*" + Sample.GAP + "Ann!xaab@host"));
    }

    /** The others in a channel are told the very changes that were made. */
    private static boolean modes(Sample sample) {
        List<ModeChange> changes;
        try {
            changes = ModeChange.parse(IrcLine.parse("MODE #a " + sample.latin1()));
        } catch (Denial | Refusal refused) {
            return false;
        }
        IrcLine told = new IrcLine(
                "",
                "MODE",
                Stream.concat(Stream.of("#a"), ModeChange.words(changes).stream())
                        .toList(),
                null);
        assertThat(ModeChange.parse(IrcLine.parse(told.written()))).isEqualTo(changes);
        return !changes.isEmpty();
    }

    /** A game reads an answer by position, so there must be one value for each name. */
    private static boolean keys(Sample sample) throws Exception {
        Pairs changes = Pairs.parse(sample.part(0).latin1());
        Map<String, String> keys = unlessRefused(Refusal.class, () -> Keys.merge(Map.of("b_old", "1"), changes, LIMITS))
                .orElse(null);
        if (keys == null) {
            return false;
        }
        IrcLine broadcast = Keys.broadcast(changes, 702, "#a");
        if (broadcast != null) {
            assertThat(Pairs.parse(IrcLine.parse(broadcast.written()).parameter(1))
                            .list())
                    .allMatch(pair -> pair.key().startsWith("b_"));
        }
        User user = new User("1", "ann", Names.userName(sample.part(2).latin1()), "*", "");
        String asked = sample.part(1).latin1();
        String answer = Keys.read(user, keys, asked);
        assertThat(answer.length()).isLessThan(2 * Pairs.of(keys).text().length() + 256);
        if (!asked.contains("*")) {
            long names = Stream.of(asked.trim().split("\\\\", -1))
                    .filter(name -> !name.isEmpty())
                    .limit(64)
                    .count();
            assertThat(answer.chars().filter(c -> c == '\\').count()).as(answer).isEqualTo(names);
        }
        return true;
    }

    /** No line that a game is shown is longer than it can take, or has a character that it cannot. */
    private static boolean spoken(Sample sample) {
        ChatHabits habits = new ChatHabits(30, true, "", 32, "\\", null, false, true, false);
        List<String> lines = SpokenLines.fromGame(habits, sample.latin1());
        assertThat(lines)
                .allMatch(line ->
                        line.replaceFirst("(?s)^\001ACTION (.*)\001\\z", "$1").length() <= 32
                                && line.indexOf('\\') < 0);
        assertThat(SpokenLines.toApi(habits, sample.latin1()).chars()).noneMatch(Character::isISOControl);
        return lines.size() > 1;
    }

    private static boolean names(Sample sample) {
        String ported = Names.nickOf(new PlayerRef(Integer.MAX_VALUE, sample.utf8()));
        assertThat(ported).hasSizeLessThanOrEqualTo(Names.NICK_LENGTH).matches("[A-Za-z_][\\w-]*\\[2147483647]");
        String nick = sample.latin1();
        assertThat(Names.isReserved(ported)).isTrue();
        assertThat(Names.numberIn(Names.cut(nick, 63))).isNotNegative();
        try {
            Names.requireNick(nick, 30);
            Names.requireChannel("#" + nick);
        } catch (Denial refused) {
            assertThat(IrcLine.parse(refused.to("ann").written()).size()).isEqualTo(3);
            return true;
        }
        IrcLine read = IrcLine.parse(new User("1", nick, Names.userName(nick), "*", "")
                .does("INVITE", nick, "#" + nick)
                .written());
        assertThat(read.nick()).isEqualTo(nick);
        assertThat(read.words()).containsExactly(nick, "#" + nick);
        return true;
    }

    private static boolean mask(Sample sample) {
        String mask = Names.cut(sample.part(0).latin1(), 128);
        String text = sample.part(1).latin1();
        boolean matches = Names.matches(mask, text);
        assertThat(matches)
                .isEqualTo(matchesWildcards(
                        Names.fold(mask).chars().toArray(),
                        Names.fold(text).chars().toArray(),
                        '*',
                        '?'));
        return matches;
    }
}
