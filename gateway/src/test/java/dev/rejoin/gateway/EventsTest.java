package dev.rejoin.gateway;

import static dev.rejoin.gateway.GatewayRig.RIG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.contracts.sanction.SanctionList;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.testkit.MiniContext;
import dev.rejoin.testkit.Reply;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EventsTest {
    private final Game game = RIG.newGame();
    private final GatewayRig.Login login = RIG.logIn(game);
    private final Mailboxes mailboxes = RIG.backplane.mailboxes("thug2");
    private final String session = login.session().id();

    @AfterEach
    void leavesNoPollBehind() {
        awaitPolls(0);
    }

    @Test
    void theSameCursorGivesTheSameEventsAgain() {
        post("a", "b");
        JsonNode first = poll(login.cursor());
        assertThat(types(first)).containsExactly("a", "b");
        assertThat(first.get("session").asString()).isEqualTo(session);
        assertThat(poll(login.cursor())).isEqualTo(first);
        post("c");
        assertThat(types(poll(first.get("cursor").asString()))).containsExactly("c");
    }

    @Test
    void aPollWaitsForTheNextEvent() {
        CompletableFuture<Reply> poll = park();
        awaitPolls(1);
        post("a");
        assertThat(types(poll.join().expect(200))).containsExactly("a");
    }

    @Test
    void eventsThatCanWaitKeepTheirPlace() {
        post("server.updated", "room.joined", "room.left");
        assertThat(types(poll(login.cursor()))).hasSize(3);
        assertThat(types(park().join().expect(200))).hasSize(3);
        post("a");
        assertThat(types(park().join().expect(200))).containsExactly("server.updated", "room.joined", "room.left", "a");
    }

    @Test
    void aStreamGetsEveryUpdateOfAServerAmongOtherEvents() throws IOException {
        Random random = new Random(9);
        List<String> types = Stream.generate(() -> random.nextInt(40) == 0 ? "a" : "server.updated")
                .limit(400)
                .toList();
        try (Socket socket = stream("Last-Event-ID: " + login.cursor() + "\n")) {
            awaitPolls(1);
            types.forEach(this::post);
            assertThat(lines(socket)
                            .lines()
                            .filter(line -> line.startsWith("data: "))
                            .limit(types.size())
                            .map(line -> Json.read(line.substring(6), JsonNode.class)
                                    .get("type")
                                    .asString()))
                    .containsExactlyElementsOf(types);
        }
    }

    @Test
    void anUpdateOfAServerDoesNotWaitForEver() throws IOException {
        post("server.updated");
        try (Socket socket = stream("Last-Event-ID: " + login.cursor() + "\n")) {
            assertThat(lines(socket)
                            .lines()
                            .filter(line -> line.startsWith("data: "))
                            .findFirst())
                    .hasValueSatisfying(line -> assertThat(line).contains("server.updated"));
        }
    }

    @Test
    void aPollThatRunsOutKeepsItsCursor() {
        JsonNode reply =
                login.http().get("/v1/events?wait=1&after=" + login.cursor()).expect(200);
        assertThat(types(reply)).isEmpty();
        assertThat(reply.get("cursor").asString()).isEqualTo(login.cursor());
    }

    @Test
    void aReaderWhoFallsBehindGetsResync() {
        IntStream.rangeClosed(0, Mailboxes.MAX_EVENTS).forEach(i -> post("e" + i));
        JsonNode reply = poll(login.cursor());
        assertThat(types(reply)).startsWith("resync", "e1");
        assertThat(types(poll(reply.get("cursor").asString()))).isEmpty();
    }

    @Test
    void anOpenPollGetsResyncWhenLiveStateIsLost() {
        CompletableFuture<Reply> poll = park();
        awaitPolls(1);
        RIG.backplane.clear();
        assertThat(types(poll.join().expect(200))).containsExactly("resync");
    }

    @Test
    void aClosedSessionHearsWhyOnItsOpenPollAndOnItsNext() {
        CompletableFuture<Reply> poll = park();
        awaitPolls(1);
        close();
        assertThat(types(poll.join().expect(200))).containsExactly("session.closed");
        JsonNode problem = login.http().get("/v1/events").expectProblem(401, "no-session");
        assertThat(problem.get("reason").asString()).isEqualTo("replaced");
        assertThat(problem.get("session").asString()).isEqualTo(session);
    }

    @Test
    void onePollTooManyEndsTheOldest() {
        CompletableFuture<Reply> oldest = park();
        awaitPolls(1);
        List<CompletableFuture<Reply>> others = Stream.generate(this::park)
                .limit(Limit.POLLS_PER_SESSION.byDefault())
                .toList();
        assertThat(types(oldest.join().expect(200))).isEmpty();
        post("a");
        others.forEach(poll -> assertThat(types(poll.join().expect(200))).containsExactly("a"));
    }

    @Test
    void badParametersAreNamed() {
        login.http().get("/v1/events?wait=31").expectProblem(400, "invalid", "'wait'");
        login.http().get("/v1/events?wait=-1").expectProblem(400, "invalid", "'wait'");
        login.http().get("/v1/events?after=junk").expectProblem(400, "invalid", "'after'");
        login.http().with("Last-Event-ID", "junk").get("/v1/events").expectProblem(400, "invalid", "'Last-Event-ID'");
    }

    @Test
    void aStreamResumesFromAnyEventAndEndsWithItsSession() throws IOException {
        post("a", "b");
        String afterFirst;
        try (Socket socket = stream("")) {
            afterFirst = lines(socket)
                    .lines()
                    .filter(line -> line.startsWith("id: "))
                    .findFirst()
                    .orElseThrow()
                    .substring(4);
        }
        awaitPolls(0);
        try (Socket socket = stream("Last-Event-ID: " + afterFirst + "\n")) {
            awaitPolls(1);
            post("c");
            close();
            List<String> lines = lines(socket).lines().toList();
            assertThat(lines).noneMatch(line -> line.contains("chunked"));
            assertThat(lines.stream()
                            .filter(line -> line.startsWith("data: "))
                            .map(line -> Json.read(line.substring(6), JsonNode.class)))
                    .extracting(event -> event.get("session").asString() + " "
                            + event.get("type").asString())
                    .containsExactly(session + " b", session + " c", session + " session.closed");
        }
    }

    @Test
    void aBusyStreamLosesNothingAndKeepsTheOrder() throws IOException {
        String[] types = IntStream.range(0, 400).mapToObj(i -> "e" + i).toArray(String[]::new);
        try (Socket socket = stream("")) {
            awaitPolls(1);
            post(types);
            assertThat(lines(socket)
                            .lines()
                            .filter(line -> line.startsWith("data: "))
                            .limit(types.length)
                            .map(line -> Json.read(line.substring(6), JsonNode.class)
                                    .get("type")
                                    .asString()))
                    .containsExactly(types);
        }
    }

    @Test
    void aChunkedStreamCarriesShortAndLongEventsAndEndsProperly() throws Exception {
        List<String> types = List.of("a", "b".repeat(5000), "c".repeat(100_000), "d");
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + RIG.port + "/g/" + game.id() + "/v1/events"))
                .version(HttpClient.Version.HTTP_1_1)
                .headers("Accept", "text/event-stream", "Authorization", "Bearer " + login.token())
                .build();
        try (Stream<String> lines = HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofLines())
                .body()) {
            Iterator<String> events =
                    lines.filter(line -> line.startsWith("data: ")).iterator();
            for (String type : types) {
                post(type);
                assertThat(events.next()).contains("\"type\":\"" + type + '"');
            }
            close();
            assertThat(events.next()).contains("session.closed");
            assertThat(events.hasNext()).isFalse();
        }
    }

    @Test
    void anOpenStreamKeepsItsSessionActiveAndItsConnectionAlive() throws IOException {
        try (Socket socket = stream("")) {
            awaitPolls(1);
            RIG.time.advanceSeconds(300);
            assertThat(RIG.sessions.table().due(game, RIG.time.instant())).isEmpty();
            assertThat(lines(socket).lines().filter(":"::equals).limit(2)).hasSize(2);
        }
        awaitPolls(0);
        RIG.time.advanceSeconds(100);
        assertThat(RIG.sessions.table().due(game, RIG.time.instant())).hasSize(1);
    }

    @Test
    void aBanOfItsAddressEndsAnOpenStream() throws IOException {
        Sanction ban = new Sanction(null, null, "127.0.0.0/8", "Spam", null, Instant.EPOCH);
        try (Socket socket = stream("")) {
            awaitPolls(1);
            SanctionList.table(new MiniContext(RIG.time).tables(RIG.backplane, RIG.catalogue))
                    .put(game, SanctionList.WHOLE, SanctionList.of(List.of(ban), List.of()));

            assertThat(lines(socket).lines().toList()).first().asString().contains(" 200 ");
        }
        login.http().get("/v1/events").expectProblem(403, "banned", "Spam");
    }

    private Socket stream(String headers) throws IOException {
        return RIG.connect(
                "127.0.0.1",
                "GET /g/" + game.id() + "/v1/events HTTP/1.0\nAccept: text/event-stream\nAuthorization: Bearer "
                        + login.token() + "\n" + headers + "\n");
    }

    private static BufferedReader lines(Socket socket) throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }

    private void close() {
        RIG.sessions.table().put(game, session, login.session().closed("replaced"));
        mailboxes
                .seal(session, Event.of("session.closed").json(RIG.time.instant()))
                .join();
    }

    private void post(String... types) {
        Stream.of(types)
                .forEach(type -> mailboxes
                        .post(List.of(session), Event.of(type).json(RIG.time.instant()), null)
                        .join());
    }

    private JsonNode poll(String cursor) {
        return login.http().get("/v1/events?wait=0&after=" + cursor).expect(200);
    }

    private CompletableFuture<Reply> park() {
        return login.http().sendAsync("GET", "/v1/events?after=" + login.cursor(), null);
    }

    private static void awaitPolls(int count) {
        await().pollInterval(Duration.ofMillis(10))
                .until(() -> (int) RIG.meters.get("rejoin.polls.open").gauge().value() == count);
    }

    private static List<String> types(JsonNode batch) {
        return batch.get("events")
                .valueStream()
                .map(event -> event.get("type").asString())
                .toList();
    }
}
