package dev.rejoin.simulation.demo;

import dev.rejoin.client.Event;
import dev.rejoin.client.Game;
import dev.rejoin.client.HostedServer;
import dev.rejoin.client.JoinRequest;
import dev.rejoin.client.Login;
import dev.rejoin.client.MatchRequest;
import dev.rejoin.client.MatchResult;
import dev.rejoin.client.Profile;
import dev.rejoin.client.RejoinClient;
import dev.rejoin.client.RejoinException;
import dev.rejoin.client.Server;
import dev.rejoin.client.ServerSettings;
import dev.rejoin.client.SignUp;
import dev.rejoin.contracts.api.Ids;
import dev.rejoin.platform.time.Threads;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Simulated players who host, chat and compete in THUG2, so that a newcomer has something to look at. Their names say what they are. */
public final class DemoCrowd implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(DemoCrowd.class);
    private static final List<String> TRICKS = List.of(
            "Ollie",
            "Kickflip",
            "Manual",
            "Nosegrind",
            "Boneless",
            "Wallride",
            "Benihana",
            "Revert",
            "Melon",
            "Impossible",
            "Darkslide",
            "Madonna");
    private static final List<String> MODES = List.of("Trick Attack", "Combo Mambo", "Graffiti", "King of the Hill");
    private static final List<String> ROOMS = List.of("europe", "us-east", "us-west");
    private static final List<String> LINES = List.of(
            "One more round?", "Nice line.", "Who is hosting?", "That gap is harder than it looks.", "Good game.");
    private static final int PER_SERVER = 3;
    /** These three keep every round within the default of ranked-matches-per-account. */
    private static final int ROUNDS_AT_START = 3;

    private static final int TURNS_OF_REST = 11;
    private static final Duration TURN = Duration.ofSeconds(8);

    private final Random random = new Random();
    private final List<RejoinClient> clients = new ArrayList<>();
    private final List<Lobby> lobbies = new ArrayList<>();
    private final List<Game.Level> levels;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(Threads.named("crowd"));
    private int turns;
    private int rounds;

    private record Skater(RejoinClient client, int id, String name) {}

    private record Lobby(HostedServer server, String room, List<Skater> skaters) {}

    public DemoCrowd(URI game) {
        List<Skater> skaters = TRICKS.stream().map(trick -> signUp(game, trick)).toList();
        levels = clients.get(0).game().levels();
        for (int first = 0; first < skaters.size(); first += PER_SERVER) {
            lobbies.add(gather(skaters.subList(first, first + PER_SERVER), ROOMS.get(lobbies.size() % ROOMS.size())));
        }
        IntStream.range(0, ROUNDS_AT_START).forEach(round -> lobbies.forEach(this::playRound));
        Future<?> unused =
                timer.scheduleWithFixedDelay(this::takeTurn, TURN.toMillis(), TURN.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        timer.shutdown();
        clients.forEach(RejoinClient::close);
    }

    private Skater signUp(URI game, String trick) {
        RejoinClient client = RejoinClient.create(game);
        clients.add(client);
        String password = Ids.secret();
        Profile profile = client.signUp(new SignUp(trick + " (simulated)", password)
                .data("clan", "SIM")
                .data("colour", "#%06x".formatted(random.nextInt(1 << 24))));
        client.on(
                Event.FriendRequested.class,
                request -> client.friends().add(request.profile().id()));
        client.on(Event.MessageReceived.class, paged -> {
            if (!paged.message().from().name().endsWith("(simulated)")) {
                client.messages()
                        .send(paged.message().from().id(), "I am a simulated player, and this is all that I can say.");
            }
        });
        client.logIn(Login.byProfileId(profile.id(), password));
        return new Skater(client, profile.id(), profile.name());
    }

    private Lobby gather(List<Skater> skaters, String room) {
        Skater host = skaters.get(0);
        Set<Integer> guests = skaters.stream().map(Skater::id).collect(Collectors.toSet());
        skaters.forEach(skater -> skater.client().rooms().enter(room));
        HostedServer server = host.client()
                .servers()
                .host(new ServerSettings("Simulated session " + (lobbies.size() + 1), 5150, 8)
                        .room(room)
                        .rule("timelimit", "2")
                        .rule("simulated", "1"));
        host.client().on(Event.JoinRequested.class, request -> {
            if (guests.contains(request.profile().id())) {
                host.client().joins().accept(request.join());
            } else {
                host.client().joins().refuse(request.join(), "This server is simulated.");
            }
        });
        skaters.stream().skip(1).forEach(guest -> guest.client().joins().request(new JoinRequest(server.id())));
        return new Lobby(server, room, skaters);
    }

    private void takeTurn() {
        try {
            Lobby lobby = lobbies.get(turns++ % lobbies.size());
            if (turns > TURNS_OF_REST) {
                playRound(lobby);
            }
            anyOf(lobby.skaters()).client().rooms().chat(lobby.room(), anyOf(LINES));
        } catch (RejoinException e) {
            log.info("A simulated player misses a turn: {}", e.getMessage());
        }
    }

    private void playRound(Lobby lobby) {
        Game.Level level = levels.get(rounds++ % levels.size());
        String mode = anyOf(MODES);
        RejoinClient host = lobby.skaters().get(0).client();
        List<Integer> players = lobby.skaters().stream().map(Skater::id).toList();
        MatchRequest request = new MatchRequest(level.script(), players).mode(mode);
        String match = host.matches().start(request).id();
        MatchResult result = new MatchResult();
        List<Server.Seat> roster = new ArrayList<>();
        for (Skater skater : lobby.skaters()) {
            long score = 50_000L + random.nextInt(2_000_000);
            skater.client().matches().confirm(match);
            result.score(skater.id(), score, score / (2 + random.nextInt(5)));
            roster.add(Server.Seat.of(skater.id(), skater.name(), score));
        }
        host.matches().report(match, result);
        lobby.server().update(new ServerSettings().map(level.name()).mode(mode).players(roster));
    }

    private <T> T anyOf(List<T> things) {
        return things.get(random.nextInt(things.size()));
    }
}
