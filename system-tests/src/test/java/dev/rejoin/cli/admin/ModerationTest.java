package dev.rejoin.cli.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.cli.Deployment;
import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.contracts.sanction.SanctionList;
import dev.rejoin.testkit.Reply;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ModerationTest {
    private final AdminTerminal admin = new AdminTerminal();
    private final HttpPlayer tony = HttpPlayer.signUp(admin.visitor, "Tony");

    @Test
    void theMessageTheNoticeAndMaintenanceReachPlayers(@TempDir Path folder) throws IOException {
        admin.ok("motd", "--file", Files.writeString(folder.resolve("motd"), "Grüße\nto all\n"));
        assertThat(admin.visitor.get("/motd.txt").body()).isEqualTo("Grüße\nto all");
        assertThat(admin.ok("motd", "--reset")).startsWith("Welcome back");
        assertThat(admin.json("notice", "Back in five").get("players").asInt()).isEqualTo(1);
        assertThat(tony.awaitEvent("notice").get("text").asString()).isEqualTo("Back in five");

        admin.ok("availability", "maintenance", "--message", "New ramps", "--for", "1h");
        admin.logIn(tony.id(), HttpPlayer.PASSWORD).expectProblem(503, "unavailable", "New ramps");
        await().untilAsserted(() -> tony.http().get("/v1/friends").expectProblem(401, "no-session", "maintenance"));
        admin.ok("availability", "available");
        admin.logIn(tony.id(), HttpPlayer.PASSWORD).expect(201);
        assertThat(admin.audited()).containsExactly("motd", "reset-motd", "notice", "availability", "availability");
        JsonNode first = admin.json("audit", "--limit", 3);
        assertThat(admin.json("audit", "--after", first.get("next").asString()).get("items"))
                .hasSize(2);
        assertThat(admin.json("audit", "--action", "notice").get("items")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"account", "127.0.0.9/8"})
    void aBanEndsAnOpenPollAndRefusesTheNextLogin(String what) {
        Object target = what.equals("account") ? tony.id() : what;
        CompletableFuture<Reply> poll = parkedPoll();
        admin.ok("ban", target, "--reason", "Wall hacks", "--for", "7d");
        assertThat(poll.join().expect(200).at("/events/0/reason").asString()).isEqualTo("banned");
        assertThat(admin.logIn(tony.id(), HttpPlayer.PASSWORD)
                        .expectProblem(403, "banned", "Wall hacks")
                        .at("/sanction/until")
                        .isString())
                .isTrue();
        Deployment.visitor("thug2").get("/v1/rooms").expect(200);
        assertThat(admin.ok("bans")).contains("Wall hacks");

        admin.ok("unban", target);
        await().untilAsserted(() -> admin.logIn(tony.id(), HttpPlayer.PASSWORD).expect(201));
        admin.run("unban", target).expectFailure("no ban");
        assertThat(admin.audited()).containsExactly("ban", "unban");
    }

    @Test
    void aBanOfAnAddressEndsThePollsOfASessionThatLoggedInElsewhere() {
        CompletableFuture<Reply> poll = parkedPoll();
        SanctionList.table(Deployment.instance().application(App.GATEWAY).getBean(LiveTables.class))
                .put(
                        Deployment.instance().catalogue().byId(admin.game).orElseThrow(),
                        SanctionList.WHOLE,
                        SanctionList.of(
                                List.of(new Sanction(null, null, "127.0.0.0/8", "Spam", null, Instant.EPOCH)),
                                List.of()));
        poll.orTimeout(20, TimeUnit.SECONDS).join().expectProblem(403, "banned", "Spam");
        admin.visitor.get("/v1/rooms").expectProblem(403, "banned", "Spam");
    }

    @Test
    void aMuteStopsChatAndMessagesAtOnce() {
        HttpPlayer bam = HttpPlayer.signUp(admin.visitor, "Bam");
        tony.befriend(bam);
        String room = admin.firstRoom();
        tony.http().put(room + "/members/me");
        admin.ok("mute", tony.id(), "--reason", "Language");
        tony.http().post(room + "/chat", Map.of("text", "hi")).expectProblem(403, "muted", "Language");
        tony.http().post("/v1/messages", Map.of("to", bam.id(), "text", "hi")).expectProblem(403, "muted", "Language");
        bam.http().post("/v1/messages", Map.of("to", tony.id(), "text", "hi")).expect(201);
        assertThat(admin.ok("mutes", "--profile", tony.id())).contains("Language");
        admin.ok("unmute", tony.id());
        tony.http().post(room + "/chat", Map.of("text", "hi")).expect(204);
    }

    @Test
    void aPlayerIsFoundProtectedKickedAndGivenAPassword() {
        admin.visitor
                .post(
                        "/v1/profiles",
                        Map.of("name", "Evil\u009b2J", "password", HttpPlayer.PASSWORD, "email", "evil+1@example.org"))
                .expect(201);
        assertThat(admin.ok("profiles", "--email", "EVIL+1@example.org")).contains("Evil?2J");
        assertThat(admin.ok("profiles", "--name", "ev", "--json")).contains("Evil\\u009b2J");
        assertThat(admin.ok("profiles", "--id", tony.id())).contains("Tony", "127.0.0.1");

        admin.ok("protect", tony.id(), "trusted=1", "team=a");
        admin.ok("protect", tony.id(), "--remove", "team");
        assertThat(admin.visitor
                        .get("/v1/profiles/" + tony.id())
                        .json()
                        .get("protected")
                        .toString())
                .isEqualTo("{\"trusted\":\"1\"}");

        HttpPlayer phone = HttpPlayer.logIn(admin.visitor, tony.id(), "companion");
        assertThat(admin.json("sessions", "--profile", tony.id()).get("items")).hasSize(2);
        admin.ok("kick", "--session", Ids.hashOf(phone.token()));
        phone.http().get("/v1/friends").expectProblem(401, "no-session", "kicked");
        assertThat(admin.json("kick", tony.id()).get("sessions").asInt()).isEqualTo(1);

        HttpPlayer again = HttpPlayer.logIn(admin.visitor, tony.id(), "game");
        String password =
                admin.json("reset-password", tony.id()).get("password").asString();
        again.http().get("/v1/friends").expectProblem(401, "no-session");
        admin.logIn(tony.id(), HttpPlayer.PASSWORD).expect(401);
        admin.logIn(tony.id(), password).expect(201);
        admin.ok("erase", tony.id(), "--yes");
        admin.visitor.get("/v1/profiles/" + tony.id()).expect(404);
        assertThat(admin.ok("audit", "--json")).doesNotContain(password, "Tony");
        assertThat(admin.audited()).containsExactly("protect", "protect", "kick", "kick", "reset-password", "erase");
    }

    @Test
    void aDelistedServerStaysOffAndAVoidedMatchTakesNoResult() {
        Map<String, Object> server = Map.of("name", "Rude", "port", 5150, "maxPlayers", 8);
        String id =
                tony.http().post("/v1/servers", server).expect(201).get("id").asString();
        assertThat(admin.ok("servers")).contains(id, "127.0.0.1:5150", "Rude");
        admin.ok("delist", id, "--reason", "Its name");
        admin.visitor.get("/v1/servers/" + id).expect(404);
        tony.http().post("/v1/servers", server).expectProblem(403, "forbidden", "delisted");
        HttpPlayer.signUp(admin.visitor, "Neighbour")
                .http()
                .post("/v1/servers", server)
                .expect(201);

        String match = tony.http()
                .post("/v1/matches", Map.of("level", "load_BO", "players", List.of(tony.id())))
                .expect(201)
                .get("id")
                .asString();
        admin.ok("void", match);
        assertThat(admin.ok("matches")).contains(match, "voided");
        tony.http()
                .put(
                        "/v1/matches/" + match + "/result",
                        Map.of("scores", List.of(Map.of("profile", tony.id(), "score", 1))))
                .expectProblem(409, "conflict", "voided");
        admin.visitor.get("/v1/matches/" + match).expect(200);
        assertThat(admin.audited()).containsExactly("delist", "void");
    }

    @Test
    void aBanTakesACheatOffTheBoardsAndOneCommandVoidsTheirMatches() {
        HttpPlayer bam = HttpPlayer.signUp(admin.visitor, "Bam");
        String cheat = Integer.toString(tony.id());
        String match = "/v1/matches/"
                + tony.http()
                        .post("/v1/matches", Map.of("level", "load_BO", "players", List.of(tony.id(), bam.id())))
                        .expect(201)
                        .get("id")
                        .asString();
        bam.http().put(match + "/confirmation").expect(200);
        tony.http()
                .put(
                        match + "/result",
                        Map.of(
                                "scores",
                                List.of(
                                        Map.of("profile", tony.id(), "score", 1000),
                                        Map.of("profile", bam.id(), "score", 1))))
                .expect(200);
        Callable<Integer> rating = () -> admin.visitor
                .get("/v1/stats/" + bam.id())
                .expect(200)
                .get("rating")
                .asInt();

        admin.ok("ban", cheat, "--reason", "Cheating");
        await().until(rating, points -> points == 110);

        assertThat(admin.ok("matches", "--address", "127.0.0.0/8")).contains("ranked", "127.0.0.1");
        assertThat(admin.ok("void", "--profile", cheat)).contains("Matches voided: 1.");
        assertThat(admin.ok("void", "--address", "127.0.0.1")).contains("Matches voided: 0.");
        await().until(rating, points -> points == 0);
        assertThat(admin.audited()).containsExactly("ban", "void");
    }

    private CompletableFuture<Reply> parkedPoll() {
        MeterRegistry meters = Deployment.instance().application(App.GATEWAY).getBean(MeterRegistry.class);
        CompletableFuture<Reply> poll = tony.http().sendAsync("GET", "/v1/events?wait=30&after=" + tony.cursor(), null);
        await().until(() -> meters.find("rejoin.polls.open").gauges().stream().anyMatch(gauge -> gauge.value() > 0));
        return poll;
    }
}
