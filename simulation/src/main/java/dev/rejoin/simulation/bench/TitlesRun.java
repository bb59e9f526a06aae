package dev.rejoin.simulation.bench;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.api.Subscription;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What an instance costs with some number of imported titles, of which only the last is played. */
final class TitlesRun {
    private static final String KEY = "Bench1";
    private static final int HEARTBEATS_PER_SECOND = 5000;

    private final ClientEventLoop loop;
    private final InstanceUnderTest underTest;
    private final Duration length;
    private final Duration warmUp;
    private final double scale;
    private final Consumer<BenchResult> report;
    private final OperationStats stats = new OperationStats();

    TitlesRun(
            ClientEventLoop loop,
            InstanceUnderTest underTest,
            Duration length,
            Duration warmUp,
            double scale,
            Consumer<BenchResult> report) {
        this.loop = loop;
        this.underTest = underTest;
        this.length = length;
        this.warmUp = warmUp;
        this.scale = scale;
        this.report = report;
    }

    void measure(int titles) {
        String work = "titles-" + titles;
        underTest.importTitles(table(titles));
        underTest.startWithImports();
        double startSeconds = underTest.startWithImports();
        loop.waitFor(length.multipliedBy(3));
        report.accept(BenchResult.ofMemory(
                work + "-start", startSeconds, underTest.usage().memoryBytes(), null));
        idle(work + "-idle");

        String played = gamename(titles);
        try (GameSpyLoads loads = new GameSpyLoads(loop, stats, played, KEY, portsOf(played))) {
            loads.register();
            measure(work + "-beat", loads.heartbeats(HEARTBEATS_PER_SECOND * scale), BenchResult::withoutLatency);
            measure(work + "-list", loads.lists(), result -> result);
        }
        underTest.stop();
    }

    private void idle(String work) {
        Duration time = length.multipliedBy(6);
        ProcessUsage usage = underTest.usage();
        double before = usage.cpuSeconds();
        loop.waitFor(time);
        report.accept(
                BenchResult.ofRest(work, time.toMillis() / 1000.0, usage.cpuSeconds() - before, usage.memoryBytes()));
    }

    private void measure(String work, Subscription load, UnaryOperator<BenchResult> shown) {
        LoadMeter meter = new LoadMeter(loop, stats, underTest, result -> report.accept(shown.apply(result)));
        meter.warmUp(warmUp);
        meter.measure(work, load, length);
    }

    private InstancePorts portsOf(String game) {
        SimulatedClient asker = new SimulatedClient(loop, 1, "", underTest.gateway());
        return InstancePorts.in(loop.await(() -> asker.get("/g/" + game + "/v1/game")), underTest);
    }

    /** In the form of 333networks' {@code SupportedGames.json}. */
    private static String table(int titles) {
        return Json.text(IntStream.rangeClosed(1, titles)
                .mapToObj(n -> Map.of("gamename", gamename(n), "cipher", KEY, "label", "Made-up Title " + n))
                .toList());
    }

    private static String gamename(int number) {
        return "title%04d".formatted(number);
    }
}
