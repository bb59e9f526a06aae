package dev.rejoin.lobby.adapter.gamespy.chat;

import static dev.rejoin.fuzz.Checks.matchesWildcards;
import static dev.rejoin.fuzz.Checks.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.ChatQuirks;
import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.core.env.StandardEnvironment;

/** What the chat server reads within a line: modes, keys, names and masks. */
final class ChatRulesFuzz {
    private static final Limits LIMITS = new Limits(new StandardEnvironment());

    private ChatRulesFuzz() {}

    static List<Target> targets() {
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
        } catch (IrcErrorException | Refusal refused) {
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
        BackslashPairs changes = BackslashPairs.parse(sample.part(0).latin1());
        Map<String, String> keys = unlessRefused(
                        Refusal.class, () -> ChatKeyRules.merge(Map.of("b_old", "1"), changes, LIMITS))
                .orElse(null);
        if (keys == null) {
            return false;
        }
        IrcLine broadcast = ChatKeyRules.broadcast(changes, 702, "#a");
        if (broadcast != null) {
            assertThat(BackslashPairs.parse(IrcLine.parse(broadcast.written()).parameter(1))
                            .list())
                    .allMatch(pair -> pair.key().startsWith("b_"));
        }
        ChatUser user =
                new ChatUser("1", "ann", ChatNames.userName(sample.part(2).latin1()), "*", "");
        String asked = sample.part(1).latin1();
        String answer = ChatKeyRules.read(user, keys, asked);
        assertThat(answer.length())
                .isLessThan(2 * BackslashPairs.of(keys).text().length() + 256);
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
        ChatQuirks quirks = new ChatQuirks(30, true, "", 32, "\\", null, false, true, false);
        List<String> lines = ChatText.fromGame(quirks, sample.latin1());
        assertThat(lines)
                .allMatch(line ->
                        line.replaceFirst("(?s)^\001ACTION (.*)\001\\z", "$1").length() <= 32
                                && line.indexOf('\\') < 0);
        assertThat(ChatText.toApi(quirks, sample.latin1()).chars()).noneMatch(Character::isISOControl);
        return lines.size() > 1;
    }

    private static boolean names(Sample sample) {
        String ported = ChatNames.nickOf(new PlayerRef(Integer.MAX_VALUE, sample.utf8()));
        assertThat(ported).hasSizeLessThanOrEqualTo(ChatNames.NICK_LENGTH).matches("[A-Za-z_][\\w-]*\\[2147483647]");
        String nick = sample.latin1();
        assertThat(ChatNames.isReserved(ported)).isTrue();
        assertThat(ChatNames.numberIn(ChatNames.cut(nick, 63))).isNotNegative();
        try {
            ChatNames.requireNick(nick, 30);
            ChatNames.requireChannel("#" + nick);
        } catch (IrcErrorException refused) {
            assertThat(IrcLine.parse(refused.to("ann").written()).size()).isEqualTo(3);
            return true;
        }
        IrcLine read = IrcLine.parse(new ChatUser("1", nick, ChatNames.userName(nick), "*", "")
                .line("INVITE", nick, "#" + nick)
                .written());
        assertThat(read.nick()).isEqualTo(nick);
        assertThat(read.words()).containsExactly(nick, "#" + nick);
        return true;
    }

    private static boolean mask(Sample sample) {
        String mask = ChatNames.cut(sample.part(0).latin1(), 128);
        String text = sample.part(1).latin1();
        boolean matches = ChatNames.mask(mask).matches(text);
        assertThat(matches)
                .isEqualTo(matchesWildcards(
                        ChatNames.fold(mask).chars().toArray(),
                        ChatNames.fold(text).chars().toArray(),
                        '*',
                        '?'));
        return matches;
    }
}
