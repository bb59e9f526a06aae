package dev.rejoin.simulation.demo;

import static java.util.Objects.requireNonNull;

import dev.rejoin.client.BoardEntry;
import dev.rejoin.client.BoardQuery;
import dev.rejoin.client.Event;
import dev.rejoin.client.Game;
import dev.rejoin.client.Login;
import dev.rejoin.client.Match;
import dev.rejoin.client.MatchRequest;
import dev.rejoin.client.MatchResult;
import dev.rejoin.client.Matches;
import dev.rejoin.client.Message;
import dev.rejoin.client.Presence;
import dev.rejoin.client.RejoinClient;
import dev.rejoin.client.RejoinException;
import dev.rejoin.client.Room;
import dev.rejoin.client.Session;
import dev.rejoin.client.Stats;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** An evening of THUG2, beside a THUG1 that knows nothing of it. */
public final class Thug2Demo {
    private static final String ROOM = "europe";
    private static final String BOSTON = "load_BO";
    /** Pro Skater in THUG2, and Hotter than Hell in THUG1. */
    private static final String SHARED_LEVEL = "0x991b5359";

    private final Function<String, URI> urlOf;
    private final Narrator narrator;

    public Thug2Demo(Function<String, URI> urlOf, Narrator narrator) {
        this.urlOf = urlOf;
        this.narrator = narrator;
    }

    public void play() throws IOException {
        URI thug2 = urlOf.apply("thug2");
        narrator.step("Two players log in");
        greet(thug2);
        try (DemoPlayer host = new DemoPlayer(thug2, "DemoHost");
                DemoPlayer guest = new DemoPlayer(thug2, "DemoGuest")) {
            List.of(host, guest)
                    .forEach(player ->
                            narrator.say(player.logIn().profile().name() + " is logged in as profile " + player.id));
            narrator.step("Rooms and chat");
            chat(host, guest);
            narrator.step("Friends and the pager");
            befriend(host, guest);
            narrator.step("Hosting and joining");
            String server = new PeerConnectionDemo(host, guest, narrator).hostAndJoin(ROOM);
            narrator.step("A ranked match");
            compete(host, guest, server);
            narrator.step("A second login, while the first one's poll is open");
            logInAgain(host, guest);
            narrator.step("THUG1 knows none of this");
            lookAtThug1(host, guest);
        }
    }

    private void greet(URI game) {
        try (RejoinClient visitor = RejoinClient.create(game)) {
            narrator.say(visitor.game().name() + " is "
                    + lower(visitor.availability().status()));
            narrator.say("Message of the day: " + visitor.motd().text());
        }
    }

    private void chat(DemoPlayer host, DemoPlayer guest) {
        narrator.say(
                "Rooms: " + guest.client.rooms().list().stream().map(Room::name).collect(Collectors.joining(", ")));
        host.client.rooms().enter(ROOM);
        guest.client.rooms().enter(ROOM);
        Event.RoomJoined joined = host.next(
                Event.RoomJoined.class, event -> Objects.equals(event.profile().id(), guest.id));
        narrator.say(host.name + " sees " + joined.profile().name() + " enter " + joined.room());
        guest.client.rooms().chat(ROOM, "Anyone up for Boston?");
        Event.RoomChat line = host.next(
                Event.RoomChat.class, event -> Objects.equals(event.from().id(), guest.id));
        narrator.say(host.name + " reads: <" + line.from().name() + "> " + line.text());
    }

    private void befriend(DemoPlayer host, DemoPlayer guest) {
        host.client.friends().add(guest.id);
        narrator.say(guest.name + " has a request from "
                + guest.next(Event.FriendRequested.class).profile().name());
        guest.client.friends().add(host.id);
        narrator.say(host.name + " is now a friend of "
                + host.next(Event.FriendAdded.class).profile().name());
        guest.client.friends().setPresence(Presence.Status.AWAY, "Getting pizza");
        Presence away = host.next(
                        Event.FriendPresence.class, event -> event.presence().status() == Presence.Status.AWAY)
                .presence();
        narrator.say(host.name + " sees " + guest.name + ": " + lower(away.status()) + ", " + away.text());
        Presence online =
                requireNonNull(guest.client.friends().list().all().get(0).presence());
        narrator.say(guest.name + " sees " + host.name + ": " + lower(online.status()) + " in " + online.room());
        guest.client.logOut();
        host.next(Event.FriendPresence.class, event -> event.presence().status() == Presence.Status.OFFLINE);
        host.client.messages().send(guest.id, "Come back, I am hosting.");
        narrator.say(guest.name + " goes offline, and " + host.name + " pages them");
        guest.logIn();
        Message message = guest.next(Event.MessageReceived.class).message();
        narrator.say("At the next login " + guest.name + " gets, from "
                + message.from().name() + ": " + message.text());
    }

    private void compete(DemoPlayer host, DemoPlayer guest, String server) {
        MatchRequest request = new MatchRequest(BOSTON, List.of(host.id, guest.id));
        Matches hosted = host.client.matches();
        String id = hosted.start(request.mode("Trick Attack").server(server)).id();
        Match started = guest.next(Event.MatchStarted.class).match();
        guest.client.matches().confirm(started.id());
        hosted.report(id, new MatchResult().score(host.id, 2300, 500).score(guest.id, 1994, 500));
        Match match = guest.next(Event.MatchFinished.class).match();
        narrator.say(match.mode() + " is " + lower(match.state()));
        narrator.expect(match.state() == Match.State.RANKED, "a ranked match, but: " + match.reason());
        for (DemoPlayer player : List.of(host, guest)) {
            Stats stats = player.client.matches().stats(player.id);
            Stats.Best best = stats.levels().stream()
                    .filter(level -> level.checksum().equals(match.checksum()))
                    .findFirst()
                    .orElseThrow();
            narrator.say(player.name + ": " + best.score() + " on " + best.name() + ", best combo " + best.combo()
                    + ", rating " + stats.rating());
        }
        showBoard("Boston", guest, BoardQuery.score(BOSTON));
        showBoard("Ratings", guest, BoardQuery.rating());
    }

    private void showBoard(String title, DemoPlayer reader, BoardQuery board) {
        List<BoardEntry> entries = narrator.eventually(
                reader.name + " on the board",
                () -> Optional.of(reader.client
                                .matches()
                                .board(board.around(reader.id))
                                .withPageSize(3)
                                .firstPage()
                                .items())
                        .filter(page ->
                                page.stream().anyMatch(entry -> entry.profile().id() == reader.id)));
        narrator.say(title + ": "
                + entries.stream()
                        .map(entry -> entry.position() + ". " + entry.profile().name() + " " + entry.value())
                        .collect(Collectors.joining(", ")));
    }

    private void logInAgain(DemoPlayer host, DemoPlayer guest) {
        String old = guest.client.session().orElseThrow().id();
        Session session = guest.logIn();
        host.client.messages().send(guest.id, "Still there?");
        Message message = guest.next(Event.MessageReceived.class).message();
        narrator.expect(guest.client.session().equals(Optional.of(session)), "the new session to stand");
        narrator.say("Session " + session.id().substring(0, 8) + " has replaced " + old.substring(0, 8));
        narrator.say(guest.client.profiles().me().name() + " is still logged in, and gets: " + message.text());
    }

    private void lookAtThug1(DemoPlayer host, DemoPlayer guest) {
        MatchRequest request = new MatchRequest(SHARED_LEVEL, List.of(host.id, guest.id));
        String id = host.client.matches().start(request).id();
        guest.client.matches().confirm(id);
        host.client.matches().report(id, new MatchResult().score(host.id, 700).score(guest.id, 900));
        showBoard(
                "THUG2, " + levelName(guest.client) + " (" + SHARED_LEVEL + ")", guest, BoardQuery.score(SHARED_LEVEL));
        try (RejoinClient thug1 = RejoinClient.create(urlOf.apply("thug1"))) {
            List<BoardEntry> board = thug1.matches()
                    .board(BoardQuery.score(SHARED_LEVEL))
                    .firstPage()
                    .items();
            narrator.say("THUG1, " + levelName(thug1) + " (" + SHARED_LEVEL + "): " + board.size() + " entries");
            narrator.say("THUG1 lists " + thug1.servers().list().all().size() + " servers");
            narrator.expect(
                    board.stream().noneMatch(entry -> entry.profile().name().equals(guest.name)),
                    "no THUG2 score in THUG1");
            String outcome = "accepted";
            try {
                thug1.logIn(Login.byEmail(host.email, host.password));
            } catch (RejoinException e) {
                outcome = e.code();
            }
            narrator.say("THUG1 answers " + host.name + "'s THUG2 login: " + outcome);
            narrator.expect(outcome.equals("bad-credentials"), "bad-credentials");
        }
    }

    private static String levelName(RejoinClient client) {
        return client.game().levels().stream()
                .filter(level -> level.checksum().equals(SHARED_LEVEL))
                .map(Game.Level::name)
                .findFirst()
                .orElse("no such level");
    }

    private static String lower(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
