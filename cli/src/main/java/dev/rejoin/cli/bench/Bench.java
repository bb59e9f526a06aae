package dev.rejoin.cli.bench;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.rejoin.platform.api.Json;
import dev.rejoin.platform.net.Port;
import dev.rejoin.platform.time.Running;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One run: it sets the stage for each work, and measures it. */
final class Bench implements AutoCloseable {
    private static final int STORED = 100_000;
    private static final int ACTIVE = 1000;
    private static final int SERVERS = 1000;
    private static final int EVENING_PLAYERS = 5000;
    private static final int PLAYERS_FOR_EACH_IN_A_ROOM = 5;
    private static final int CROWD_PLAYERS = 15_000;
    private static final int CROWD_SERVERS = 10_000;
    private static final int SPARE_FILES = 4500;
    private static final int CROWD_LAPS = 5;
    private static final int WARM_UP_LENGTHS = 9;
    private static final int FLOODING_NETWORK = 150;
    private static final int REHEARSING_NETWORK = 151;

    private final Duration length;
    private final double scale;
    private final double pace;
    private final PrintWriter progress;
    private final Consumer<Figure> report;
    private final Subject subject;
    private final Population population;
    private final Stopwatch stopwatch;
    private final Loop loop = new Loop();
    private final Tally tally = new Tally();
    private final Plays plays = new Plays();
    private @Nullable Crowd crowd;
    private @Nullable Evening evening;

    /** @param length of a simple work; the others take multiples of it */
    Bench(Duration length, double scale, double pace, PrintWriter progress, Consumer<Figure> report) {
        this.length = length;
        this.scale = scale;
        this.pace = pace;
        this.progress = progress;
        this.report = report;
        this.subject = new Subject(progress);
        this.population = new Population(subject);
        this.stopwatch = new Stopwatch(loop, tally, subject::usage, report);
    }

    /** Works must come in their order, as each leaves its players and servers online for the next. */
    void run(Work work) {
        switch (work) {
            case START -> start();
            case IDLE -> idle();
            case PROFILE -> flatOut(work.toString(), player -> player.read("/v1/profiles/me"));
            case FRIENDS -> flatOut(work.toString(), player -> player.read("/v1/friends"));
            case BOARD -> flatOut(work.toString(), player -> player.read(Plays.TOP + BenchGame.LEVELS.get(0)));
            case POSITION -> positions(work.toString());
            case RESULT -> results(work.toString());
            case CHAT -> {
                measure("chat", new Chatter(loop, tally, players(ACTIVE)).start(20_000 * scale));
                measure("chat-peak", new Chatter(loop, tally, players(ACTIVE)).start(100_000 * scale));
            }
            case SERVERS -> {
                servers(SERVERS);
                flatOut(work.toString(), player -> player.read(Plays.SERVERS));
            }
            case MASTER -> {
                int listed = servers(SERVERS).servers().size();
                // The master makes its list once a second.
                loop.waitFor(Duration.ofSeconds(2));
                measure(work.toString(), new UdpWork(loop, tally).master(ports().of(Port.QUAKEWORLD_MASTER), listed));
            }
            case STUN -> measure(work.toString(), new UdpWork(loop, tally).stun(ports().stun()));
            case RELAY -> measure(work.toString(), new UdpWork(loop, tally).relay(servers(SERVERS)));
            case EVENING ->
                stopwatch.measure(work.toString(), evening(EVENING_PLAYERS, SERVERS), length.multipliedBy(6));
            case FLOOD -> floods();
            case CROWD -> {
                Running load = evening(CROWD_PLAYERS, CROWD_SERVERS);
                for (int lap = 1; lap < CROWD_LAPS; lap++) {
                    report.accept(stopwatch.lap("crowd-" + lap, length.multipliedBy(12)));
                }
                stopwatch.measure("crowd-" + CROWD_LAPS, load, length.multipliedBy(12));
            }
            case MILLION -> million();
        }
    }

    @Override
    public void close() {
        loop.close();
        subject.close();
    }

    private void start() {
        progress.println("Starting rejoin serve twice ...");
        subject.startAsShipped();
        double seconds = subject.startAsShipped();
        loop.waitFor(length.multipliedBy(3));
        report.accept(Figure.ofMemory("start", seconds, subject.usage().memoryBytes(), null));
    }

    /** No collection is forced, so this is what an operator would see. */
    private void idle() {
        Crowd idlers = players(0);
        // As long as afterwards, or what the start had left would be set against the players.
        loop.waitFor(length.multipliedBy(6));
        long before = subject.usage().residentBytes();
        long startedAt = System.nanoTime();
        players(CROWD_PLAYERS);
        loop.waitFor(length.multipliedBy(6));
        double kibEach = (subject.usage().residentBytes() - before)
                / 1024.0
                / idlers.players().size();
        double seconds = (System.nanoTime() - startedAt) / 1e9;
        report.accept(Figure.ofMemory("idle", seconds, subject.usage().memoryBytes(), Figure.rounded(kibEach))
                .withErrorsOf(tally.take("idle", seconds, 0)));
        sendHome();
    }

    private void floods() {
        Running load = evening(EVENING_PLAYERS, SERVERS);
        Duration lap = length.multipliedBy(3);
        try (Loop flooders = new Loop()) {
            // From other addresses, so that both JVMs are warm and the floods still start with full allowances.
            floodsFrom(flooders, REHEARSING_NETWORK).values().forEach(flood -> {
                Running rehearsal = flood.get();
                stopwatch.settle(warmUp(1).dividedBy(3));
                rehearsal.stop();
            });
            loop.waitFor(length);
            report.accept(stopwatch.lap("flood-before", lap));
            floodsFrom(flooders, FLOODING_NETWORK).forEach((name, flood) -> {
                stopwatch.measure("flood-" + name, flood.get(), lap);
                // What one flood leaves behind is not counted against the next.
                loop.waitFor(length);
            });
        }
        stopwatch.measure("flood-after", load, lap);
    }

    private Map<String, Supplier<Running>> floodsFrom(Loop flooders, int network) {
        return new Floods(flooders, network, subject.gateway(), ports(), scale).byName(scaled(EVENING_PLAYERS));
    }

    /** Each size is measured after a restart, so that nothing else differs. */
    private void million() {
        sendHome();
        positions("position-tenth");
        results("result-tenth");
        progress.printf("Storing %,d players ...%n", scaled(10 * STORED));
        population.growTo(scaled(10 * STORED));
        sendHome();
        positions("position-million");
        results("result-million");
    }

    /** A request gives up on boards that take long to load, and the loading goes on. */
    private CompletableFuture<Boolean> loadBoards(Client player, int tries) {
        return plays.position(player, player.id())
                .thenApply(done -> true)
                .exceptionallyCompose(failure -> tries == 0 ? failedFuture(failure) : loadBoards(player, tries - 1));
    }

    /** Of any stored player, as the gateway's cache would answer for so few as are online. */
    private void positions(String name) {
        flatOut(name, player -> plays.position(player, 1 + plays.below(population.size())));
    }

    private void results(String name) {
        List<Client> players = players(ACTIVE).players();
        measure(
                name,
                Loads.flatOut(
                        loop,
                        tally,
                        players.size() / 2,
                        pair -> plays.match(players.get(2 * pair), players.get(2 * pair + 1))));
    }

    private void flatOut(String name, Function<Client, CompletableFuture<?>> operation) {
        List<Client> players = players(ACTIVE).players();
        measure(name, Loads.flatOut(loop, tally, players.size(), index -> operation.apply(players.get(index))));
    }

    private void measure(String name, Running load) {
        stopwatch.settle(warmUp(1));
        stopwatch.measure(name, load, length);
    }

    /** At most. A small run is a check that things work, and does not wait for figures that mean little. */
    private Duration warmUp(int times) {
        return Duration.ofMillis((long) (length.toMillis() * WARM_UP_LENGTHS * times * scale));
    }

    /** Warm, and under way. */
    private Running evening(int players, int servers) {
        players(players, players / PLAYERS_FOR_EACH_IN_A_ROOM);
        Crowd online = servers(servers);
        if (evening == null) {
            evening = new Evening(loop, tally, online, population, subject.gateway());
        }
        Running rehearsal = evening.rehearse();
        stopwatch.settle(warmUp(2));
        rehearsal.stop();
        Running load = evening.start(pace);
        loop.waitFor(length);
        return load;
    }

    private Ports ports() {
        Client asker = players(ACTIVE).players().get(0);
        return new Ports(
                subject.gateway().getAddress(), Json.read(loop.await(() -> asker.get("/v1/game")), JsonNode.class));
    }

    private Crowd servers(int servers) {
        Crowd online = players(ACTIVE);
        if (online.servers().size() < scaled(servers)) {
            progress.printf("Listing %,d servers ...%n", scaled(servers));
            online.listServers(scaled(servers));
        }
        return online;
    }

    private Crowd players(int count) {
        return players(count, count);
    }

    private Crowd players(int count, int inRooms) {
        Usage.requireOpenFiles(scaled(count) + scaled(SPARE_FILES));
        if (crowd == null) {
            crowd = openDoors();
        }
        if (crowd.players().size() < scaled(count)) {
            progress.printf("Bringing %,d players online ...%n", scaled(count));
        }
        crowd.growTo(scaled(count), scaled(inRooms));
        return crowd;
    }

    private Crowd openDoors() {
        subject.startWithBenchGame();
        Client first = new Client(loop, 1, "", subject.gateway());
        if (population.size() == 0) {
            progress.printf("Storing %,d players ...%n", scaled(STORED));
            loop.await(() -> first.call(
                    "POST", "/v1/profiles", "{\"name\":\"First\",\"password\":\"%s\"}".formatted(Population.PASSWORD)));
            population.found(scaled(STORED));
        }
        loop.await(() -> loadBoards(first, 60));
        return new Crowd(loop, tally, population, subject.gateway());
    }

    private void sendHome() {
        if (crowd != null) {
            crowd.leave();
            population.forgetSessions();
            subject.stop();
            crowd = null;
            evening = null;
        }
    }

    private int scaled(int count) {
        return (int) Math.round(count * scale);
    }
}
