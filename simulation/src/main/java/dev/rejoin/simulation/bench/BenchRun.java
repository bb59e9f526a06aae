package dev.rejoin.simulation.bench;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.contracts.internal.WellKnownPort;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run: it sets the stage for each work, and measures it. */
public final class BenchRun implements AutoCloseable {
    private static final int STORED = 100_000;
    private static final int ACTIVE = 1000;
    private static final int SERVERS = 1000;
    private static final int EVENING_PLAYERS = 5000;
    private static final int PLAYERS_FOR_EACH_IN_A_ROOM = 5;
    private static final int CROWD_PLAYERS = 15_000;
    private static final int CROWD_SERVERS = 10_000;

    /** At any scale, as the machine carries no less for it, and fewer would meet their own rates first. */
    private static final int LEAST_OVERLOADING = 400;

    private static final int FEW_TITLES = 3;
    private static final int MANY_TITLES = 3000;
    private static final int SPARE_FILES = 4500;
    private static final int START_TRIES = 60;
    private static final int CROWD_LAPS = 5;
    private static final int WARM_UP_LENGTHS = 9;
    private static final int FLOODING_NETWORK = 150;
    private static final int REHEARSING_NETWORK = 151;

    private final Duration length;
    private final double scale;
    private final double pace;
    private final PrintWriter progress;
    private final Consumer<BenchResult> report;
    private final InstanceUnderTest underTest;
    private final StoredPlayers storedPlayers;
    private final LoadMeter loadMeter;
    private final ClientEventLoop loop = new ClientEventLoop();
    private final OperationStats stats = new OperationStats();
    private final UdpLoads udpLoads = new UdpLoads(loop, stats);
    private final PlayerActions actions = new PlayerActions();
    private @Nullable OnlineCrowd crowd;
    private @Nullable EveningLoad evening;
    private @Nullable BenchResult firstBoard;

    /** @param length of a simple work; the others take multiples of it */
    public BenchRun(
            InstanceUnderTest underTest,
            Duration length,
            double scale,
            double pace,
            PrintWriter progress,
            Consumer<BenchResult> report) {
        this.length = length;
        this.scale = scale;
        this.pace = pace;
        this.progress = progress;
        this.report = report;
        this.underTest = underTest;
        this.storedPlayers = new StoredPlayers(underTest);
        this.loadMeter = new LoadMeter(loop, stats, underTest, report);
    }

    /** Works must come in their order, as each leaves its players and servers online for the next. */
    public void run(Workload work) {
        switch (work) {
            case START -> start();
            case IDLE -> idle();
            case PROFILE -> flatOut(work.toString(), player -> player.read("/v1/profiles/me"));
            case FRIENDS -> flatOut(work.toString(), player -> player.read("/v1/friends"));
            case BOARD -> flatOut(work.toString(), player -> player.read(PlayerActions.TOP + BenchGame.LEVELS.get(0)));
            case POSITION -> positions(work.toString());
            case RESULT -> results(work.toString());
            case CHAT -> {
                measure("chat", new ChatLoad(loop, stats, players(ACTIVE)).start(20_000 * scale));
                measure("chat-peak", new ChatLoad(loop, stats, players(ACTIVE)).start(100_000 * scale));
            }
            case SERVERS -> {
                servers(SERVERS);
                flatOut(work.toString(), player -> player.read(PlayerActions.SERVERS));
            }
            case MASTER -> {
                int listed = servers(SERVERS).servers().size();
                // The master makes its list once a second.
                loop.waitFor(Duration.ofSeconds(2));
                measure(work.toString(), udpLoads.master(ports().of(WellKnownPort.QUAKEWORLD_MASTER), listed));
            }
            case STUN -> measure(work.toString(), udpLoads.stun(ports().stun()));
            case RELAY -> measure(work.toString(), udpLoads.relay(servers(SERVERS)));
            case EVENING ->
                loadMeter.measure(work.toString(), evening(EVENING_PLAYERS, SERVERS), length.multipliedBy(6));
            case FLOOD -> floods();
            case OVERLOAD -> overload();
            case CROWD -> {
                Subscription load = evening(CROWD_PLAYERS, CROWD_SERVERS);
                for (int lap = 1; lap < CROWD_LAPS; lap++) {
                    report.accept(loadMeter.lap("crowd-" + lap, length.multipliedBy(12)));
                }
                loadMeter.measure("crowd-" + CROWD_LAPS, load, length.multipliedBy(12));
            }
            case MILLION -> million();
            case TITLES -> titles();
        }
    }

    @Override
    public void close() {
        loop.close();
    }

    private void start() {
        progress.println("Starting Rejoin twice ...");
        underTest.startAsShipped();
        double seconds = underTest.startAsShipped();
        loop.waitFor(length.multipliedBy(3));
        report.accept(BenchResult.ofMemory("start", seconds, underTest.usage().memoryBytes(), null));
    }

    /** No collection is forced, so this is what an operator would see. */
    private void idle() {
        OnlineCrowd idlers = players(0);
        // As long as afterwards, or what the start had left would be set against the players.
        loop.waitFor(length.multipliedBy(6));
        long before = underTest.usage().residentBytes();
        long startedAt = System.nanoTime();
        players(CROWD_PLAYERS);
        loop.waitFor(length.multipliedBy(6));
        double kibEach = (underTest.usage().residentBytes() - before)
                / 1024.0
                / idlers.players().size();
        double seconds = LoadMeter.secondsSince(startedAt);
        report.accept(
                BenchResult.ofMemory("idle", seconds, underTest.usage().memoryBytes(), BenchResult.rounded(kibEach))
                        .withErrorsOf(stats.take("idle", seconds, 0)));
        stopInstance();
    }

    private void floods() {
        Subscription load = evening(EVENING_PLAYERS, SERVERS);
        Duration lap = length.multipliedBy(3);
        try (ClientEventLoop flooders = new ClientEventLoop()) {
            // From other addresses, so that both JVMs are warm and the floods still start with full allowances.
            floodsFrom(flooders, REHEARSING_NETWORK).values().forEach(flood -> {
                Subscription rehearsal = flood.get();
                loadMeter.warmUp(warmUp(1).dividedBy(3));
                rehearsal.stop();
            });
            loop.waitFor(length);
            report.accept(loadMeter.lap("flood-before", lap));
            floodsFrom(flooders, FLOODING_NETWORK).forEach((name, flood) -> {
                loadMeter.measure("flood-" + name, flood.get(), lap);
                // What one flood leaves behind is not counted against the next.
                loop.waitFor(length);
            });
        }
        loadMeter.measure("flood-after", load, lap);
    }

    private Map<String, Supplier<Subscription>> floodsFrom(ClientEventLoop flooders, int network) {
        return new Floods(flooders, network, underTest.gateway(), ports(), scale).byName(scaled(EVENING_PLAYERS));
    }

    /** In an instance of its own, as its chat needs every player in their first room. */
    private void overload() {
        stopInstance();
        ProcessUsage.requireOpenFiles(OverloadRun.MAX_UNDER_WAY + 3 * ACTIVE);
        players(Math.max(ACTIVE, (int) (LEAST_OVERLOADING / scale)));
        new OverloadRun(loop, stats, loadMeter, servers(SERVERS), storedPlayers, report).measure(warmUp(1), length);
        stopInstance();
    }

    /** Each size is measured after a restart, so that nothing else differs. */
    private void million() {
        stopInstance();
        positions("position-tenth");
        results("result-tenth");
        progress.printf("Storing %,d players ...%n", scaled(10 * STORED));
        storedPlayers.growTo(scaled(10 * STORED));
        stopInstance();
        players(0);
        report.accept(requireNonNull(firstBoard));
        positions("position-million");
        results("result-million");
    }

    private void titles() {
        stopInstance();
        for (int titles : List.of(FEW_TITLES, scaled(MANY_TITLES))) {
            progress.printf("Importing %,d titles, and starting Rejoin twice ...%n", titles);
            new TitlesRun(loop, underTest, length, warmUp(1), scale, report).measure(titles);
        }
    }

    /** No board is in memory yet. A refusal is an error. */
    private BenchResult askForFirstBoard(SimulatedClient player) {
        OperationStats first = new OperationStats();
        long askedAt = System.nanoTime();
        loop.await(() ->
                first.follow(askedAt, actions.position(player, player.id())).thenApply(done -> true));
        return first.take("first-board", LoadMeter.secondsSince(askedAt), 0)
                .withoutCost(BenchResult.megabytes(underTest.usage().memoryBytes()));
    }

    /** Of any stored player, as the gateway's cache would answer for so few as are online. */
    private void positions(String name) {
        flatOut(name, player -> actions.position(player, 1 + actions.below(storedPlayers.size())));
    }

    private void results(String name) {
        List<SimulatedClient> players = players(ACTIVE).players();
        IntFunction<CompletableFuture<?>> match =
                pair -> actions.match(players.get(2 * pair), players.get(2 * pair + 1));
        measure(name, Loads.flatOut(loop, stats, players.size() / 2, match));
    }

    private void flatOut(String name, Function<SimulatedClient, CompletableFuture<?>> operation) {
        List<SimulatedClient> players = players(ACTIVE).players();
        measure(name, Loads.flatOut(loop, stats, players.size(), index -> operation.apply(players.get(index))));
    }

    private void measure(String name, Subscription load) {
        loadMeter.warmUp(warmUp(1));
        loadMeter.measure(name, load, length);
    }

    /** At most. A small run is a check that things work, and does not wait for figures that mean little. */
    private Duration warmUp(int times) {
        return Duration.ofMillis((long) (length.toMillis() * WARM_UP_LENGTHS * times * scale));
    }

    /** Warm, and under way. */
    private Subscription evening(int players, int servers) {
        players(players, players / PLAYERS_FOR_EACH_IN_A_ROOM);
        OnlineCrowd online = servers(servers);
        if (evening == null) {
            evening = new EveningLoad(loop, stats, online, storedPlayers);
        }
        Subscription rehearsal = evening.rehearse();
        loadMeter.warmUp(warmUp(2));
        rehearsal.stop();
        Subscription load = evening.start(pace);
        loop.waitFor(length);
        return load;
    }

    private InstancePorts ports() {
        SimulatedClient asker = players(ACTIVE).players().get(0);
        return InstancePorts.in(loop.await(() -> asker.get("/v1/game")), underTest);
    }

    private OnlineCrowd servers(int servers) {
        OnlineCrowd online = players(ACTIVE);
        if (online.servers().size() < scaled(servers)) {
            progress.printf("Listing %,d servers ...%n", scaled(servers));
            online.listServers(scaled(servers));
        }
        return online;
    }

    private OnlineCrowd players(int count) {
        return players(count, count);
    }

    private OnlineCrowd players(int count, int inRooms) {
        ProcessUsage.requireOpenFiles(scaled(count) + scaled(SPARE_FILES));
        if (crowd == null) {
            crowd = startInstance();
        }
        if (crowd.players().size() < scaled(count)) {
            progress.printf("Bringing %,d players online ...%n", scaled(count));
        }
        crowd.growTo(scaled(count), scaled(inRooms));
        return crowd;
    }

    private OnlineCrowd startInstance() {
        underTest.startWithBenchGame();
        SimulatedClient first = new SimulatedClient(loop, 1, "", underTest.gateway());
        // A separate process may listen before it has reached its database or the backplane.
        for (String read : List.of("/v1/motd", "/v1/rooms", "/v1/profiles?name=x", "/v1/matches?profile=1")) {
            loop.await(() -> untilServed(first, read, START_TRIES));
        }
        if (storedPlayers.size() == 0) {
            progress.printf("Storing %,d players ...%n", scaled(STORED));
            loop.await(() -> first.call(
                    "POST",
                    "/v1/profiles",
                    "{\"name\":\"First\",\"password\":\"%s\"}".formatted(StoredPlayers.PASSWORD)));
            storedPlayers.createFirst(scaled(STORED));
        }
        firstBoard = askForFirstBoard(first);
        return new OnlineCrowd(loop, stats, storedPlayers, underTest.gateway());
    }

    /** Any answer but 503 will do. */
    private CompletableFuture<String> untilServed(SimulatedClient player, String target, int tries) {
        return player.get(target).exceptionallyCompose(failure -> {
            if (!HttpConnection.TryLater.caused(failure)) {
                return CompletableFuture.completedFuture("");
            }
            return tries == 0
                    ? failedFuture(failure)
                    : loop.delay(Duration.ofSeconds(1)).thenCompose(over -> untilServed(player, target, tries - 1));
        });
    }

    private void stopInstance() {
        if (crowd != null) {
            crowd.leave();
            storedPlayers.forgetSessions();
            underTest.stop();
            crowd = null;
            evening = null;
        }
    }

    private int scaled(int count) {
        return (int) Math.round(count * scale);
    }
}
