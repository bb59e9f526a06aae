package dev.rejoin.profile.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.chat.ChatLine;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.Replica;
import dev.rejoin.platform.backplane.MemoryBackplane;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.live.BackplaneTopics;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.MiniContext;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.testkit.TestSettings;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EvidenceTest {
    private static final Game GAME = TestGames.likeThug2();
    private static final ChatLine.Author ANN = new ChatLine.Author(1, "Ann", "192.0.2.1", null);
    private static final ChatLine.Author TROLL = new ChatLine.Author(2, "Troll", "192.0.2.2", null);
    private static final ChatLine.Author BOB = new ChatLine.Author(3, "Bob", "192.0.2.3", null);
    private static final ChatLine.Author IMPOSTOR = new ChatLine.Author(null, "Troll", "192.0.2.2", "c1");

    private final ManualTime time = new ManualTime();
    private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
    private final RecentChat chat = new RecentChat(
            new BackplaneTopics(new MemoryBackplane(), Replica.random(), new MiniContext(time).subscriptions, meters),
            new Limits(TestSettings.of(Map.of())),
            time,
            meters);

    @Test
    void aFloodPushesNothingOutAndLinesGoInTime() {
        chat.add(said(BOB, "Hello"));
        chat.add(said(TROLL, "The insult"));
        flood(20_000);
        chat.add(said(BOB, "Stop it"));

        assertThat(texts(null))
                .startsWith("Hello", "The insult")
                .endsWith("Stop it")
                .hasSize(Evidence.MAX_OWN_LINES + 2);
        assertThat(meters.counter("rejoin.reports.lines.dropped").count()).isPositive();
        time.advance(Duration.ofMinutes(15));
        assertThat(chat.of(GAME)).isEmpty();
    }

    @Test
    void aFloodThatFillsTheMemoryKeepsOutNoLaterLines() {
        flood(20_000);
        chat.add(said(TROLL, "The insult"));
        IntStream.range(0, 200).forEach(i -> chat.add(said(BOB, "Line " + i)));

        assertThat(texts(null)).endsWith("The insult", "Line 0", "Line 1");
        assertThat(chat.of(GAME)).filteredOn(line -> BOB.isSameAs(line.from())).hasSize(200);
        time.advance(Duration.ofMinutes(15));
        assertThat(chat.of(GAME)).isEmpty();
    }

    @Test
    void aQuoteFindsALineAmidAFloodAtTheHighestRate() {
        flood(1400);
        chat.add(said(TROLL, "The insult"));
        flood(1400);

        assertThat(texts("INSULT")).contains("The insult");
        assertThat(texts("Made up")).doesNotContain("Made up");
        assertThat(Evidence.select(chat.of(GAME), TROLL, null).omitted()).isEqualTo(2801 - Evidence.MAX_OWN_LINES);
    }

    @Test
    void noReportHasAStrangersPrivateLineOrALockedChannelFromBeforeTheReporterSpokeThere() {
        Random random = new Random(19);
        List<ChatLine.Author> all = List.of(ANN, TROLL, BOB, IMPOSTOR);
        for (int round = 0; round < 200; round++) {
            List<ChatLine> lines = new ArrayList<>();
            List<ChatLine> allowed = new ArrayList<>();
            List<ChatLine> required = new ArrayList<>();
            boolean entered = false;
            for (int i = 0; i < 30; i++) {
                ChatLine.Author from = all.get(random.nextInt(4));
                int kind = random.nextInt(3);
                ChatLine.Author to = kind == 0
                        ? all.stream()
                                .filter(other -> !other.equals(from))
                                .toList()
                                .get(random.nextInt(3))
                        : null;
                ChatLine line = new ChatLine(
                        "l" + i,
                        GAME.id(),
                        time.instant(),
                        kind == 0 ? null : "place" + kind,
                        kind == 2,
                        from,
                        to,
                        "text");
                lines.add(line);
                entered |= kind == 2 && from.equals(ANN);
                if (kind == 0 ? Set.of(from, to).equals(Set.of(ANN, TROLL)) : kind == 1 || entered) {
                    (from.equals(TROLL) ? required : allowed).add(line);
                }
            }
            allowed.addAll(required);
            List<ChatLine> chosen = Evidence.select(Evidence.readableBy(ANN, lines), TROLL, null)
                    .lines();
            assertThat(chosen)
                    .isSubsetOf(allowed)
                    .filteredOn(line -> TROLL.isSameAs(line.from()))
                    .isEqualTo(required);
        }
    }

    private void flood(int count) {
        IntStream.range(0, count).forEach(i -> chat.add(said(TROLL, "x".repeat(512))));
    }

    private List<String> texts(String quote) {
        return Evidence.select(chat.of(GAME), TROLL, quote).lines().stream()
                .map(ChatLine::text)
                .toList();
    }

    private ChatLine said(ChatLine.Author from, String text) {
        return new ChatLine(Ids.random(), GAME.id(), time.instant(), "europe", false, from, null, text);
    }
}
