package dev.rejoin.client;

import static dev.rejoin.client.MockRejoin.json;
import static dev.rejoin.client.MockRejoin.lostReply;
import static dev.rejoin.client.MockRejoin.noContent;
import static dev.rejoin.client.MockRejoin.problem;
import static dev.rejoin.client.MockRejoin.reply;
import static dev.rejoin.client.Samples.batch;
import static dev.rejoin.client.Samples.server;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SessionMaintenanceTest extends ClientFixture {

    private static final String REGISTER = "POST /v1/servers";
    private static final String BEAT_1 = "PATCH /v1/servers/s1";
    private static final String BEAT_2 = "PATCH /v1/servers/s2";
    private static final String ENTER = "PUT /v1/rooms/europe/members/me";
    private static final String PRESENCE = "PUT /v1/presence";

    private MockRejoin.Request poll;

    @BeforeEach
    void logInAndScript() throws Exception {
        poll = logIn("a");
        rejoin.script(REGISTER, reply(201, server("s1")), reply(201, server("s2")), reply(201, server("s3")));
        rejoin.script(BEAT_1, reply(200, server("s1")));
        rejoin.script(BEAT_2, reply(200, server("s2")));
        rejoin.script(ENTER, noContent());
        rejoin.script(PRESENCE, noContent());
    }

    @Test
    void sendsAHeartbeatEachMinute() {
        host();

        clock.advance(Duration.ofSeconds(59));
        clock.awaitNoticed();
        assertThat(rejoin.received(BEAT_1)).isEmpty();
        clock.advance(Duration.ofSeconds(1));
        awaitRequests(BEAT_1, 1);
        clock.advance(Duration.ofMinutes(1));
        awaitRequests(BEAT_1, 2);

        assertThat(rejoin.received(BEAT_1)).extracting(MockRejoin.Request::body).containsOnly("{}");
    }

    @Test
    void aClockSetBackDoesNotStopHeartbeats() {
        host();

        clock.advance(Duration.ofHours(-1));

        awaitRequests(BEAT_1, 1);
    }

    @Test
    void aFailedHeartbeatIsRepeatedSoonWithoutRegisteringAgain() {
        host();
        rejoin.script(BEAT_1, problem(503, "unavailable"), reply(200, server("s1")));

        clock.advance(Duration.ofMinutes(1));
        awaitRequests(BEAT_1, 1);
        clock.advance(Duration.ofSeconds(5));
        awaitRequests(BEAT_1, 2);

        assertThat(rejoin.received(REGISTER)).hasSize(1);
    }

    @Test
    void aDelistedServerComesBackWithItsLatestSettingsAndRoster() {
        HostedServer hosted = client.servers()
                .host(new ServerSettings("Ramp", 5150, 8)
                        .map("Boston")
                        .mode("trick")
                        .rule("a", "1")
                        .rule("b", "2"));
        hosted.update(new ServerSettings()
                .map("Berlin")
                .mode(null)
                .rule("a", null)
                .players(List.of(Server.Seat.of(7, "Tony", null))));
        rejoin.script(BEAT_1, problem(404, "not-found"));

        clock.advance(Duration.ofMinutes(1));
        awaitRequests(BEAT_2, 1);

        assertThat(rejoin.received(BEAT_1).get(0).json())
                .isEqualTo(json("{'map':'Berlin','mode':null,'rules':{'a':null},'players':[{'id':7,'name':'Tony'}]}"));
        assertThat(rejoin.received(REGISTER).get(1).json())
                .isEqualTo(json("{'name':'Ramp','port':5150,'maxPlayers':8,'map':'Berlin','rules':{'b':'2'}}"));
        assertThat(rejoin.received(BEAT_2).get(0).json()).isEqualTo(json("{'players':[{'id':7,'name':'Tony'}]}"));
        assertThat(hosted.id()).isEqualTo("s2");
    }

    @Test
    void aRegistrationWhoseReplyWasLostKeepsItsKey() {
        HostedServer hosted = host();
        rejoin.script(BEAT_1, problem(404, "not-found"));
        rejoin.script(REGISTER, lostReply(), reply(201, server("s2")));

        clock.advance(Duration.ofMinutes(1));
        awaitRequests(REGISTER, 2);
        assertThat(hosted.isListed()).isFalse();
        clock.advance(Duration.ofSeconds(5));
        await().until(hosted::isListed);

        List<String> keys = rejoin.received(REGISTER).stream()
                .map(request -> request.header("Idempotency-Key"))
                .toList();
        assertThat(keys.get(2)).isEqualTo(keys.get(1)).isNotEqualTo(keys.get(0));
    }

    @Test
    void anUpdateToALostServerListsItAgain() {
        HostedServer hosted = host();
        rejoin.script(BEAT_1, problem(404, "not-found"));

        assertThat(hosted.update(new ServerSettings().map("Berlin")).id()).isEqualTo("s2");
        assertThat(rejoin.received(BEAT_2).get(0).json()).isEqualTo(json("{'map':'Berlin'}"));
    }

    @Test
    void anUpdateThatNamesAnUnknownRoomDoesNotListTheServerTwice() {
        HostedServer hosted = host();
        rejoin.script(
                BEAT_1,
                request -> request.answer(
                        request.json().has("room") ? problem(404, "not-found") : reply(200, server("s1"))));

        assertThat(failure(() -> hosted.update(new ServerSettings().room("mars")))
                        .code())
                .isEqualTo("not-found");
        assertThat(rejoin.received(REGISTER)).hasSize(1);
    }

    @Test
    void aRosterGivenAtTheStartFollowsTheRegistration() {
        client.servers().host(new ServerSettings("Ramp", 5150, 8).players(List.of(Server.Seat.of(null, "Guest", 3L))));

        assertThat(rejoin.received(REGISTER).get(0).json().has("players")).isFalse();
        assertThat(rejoin.received(BEAT_1).get(0).json().get("players"))
                .isEqualTo(json("[{'name':'Guest','score':3}]"));
    }

    @Test
    void aResyncRestoresRoomPresenceAndOnlyTheServersThatAreGone() throws Exception {
        client.rooms().enter("europe");
        client.friends().setPresence(Presence.Status.PLAYING, "Boston");
        HostedServer kept = host();
        HostedServer gone = host();
        rejoin.script(BEAT_2, problem(404, "not-found"));

        resync();

        assertThat(rejoin.received(ENTER)).hasSize(2);
        assertThat(rejoin.received(PRESENCE).get(1).json()).isEqualTo(json("{'status':'playing','text':'Boston'}"));
        assertThat(List.of(kept.id(), gone.id())).containsExactly("s1", "s3");
    }

    @Test
    void aResyncBringsBackNothingThatWasGivenUp() throws Exception {
        rejoin.script("DELETE /v1/rooms/europe/members/me", noContent());
        rejoin.script("DELETE /v1/servers/s1", lostReply(), problem(404, "not-found"));
        client.rooms().enter("europe");
        client.rooms().leave("europe");
        host().close();
        int before = rejoin.received().size();

        resync();

        assertThat(rejoin.received().stream().skip(before).map(MockRejoin.Request::route))
                .containsOnlyOnce(PRESENCE)
                .isSubsetOf(PRESENCE, POLL);
        assertThat(rejoin.received(PRESENCE).get(0).json()).isEqualTo(json("{'status':'online'}"));
    }

    @Test
    void whatAResyncCouldNotRestoreIsTriedAgainAndHoldsUpNothingElse() throws Exception {
        client.rooms().enter("europe");
        host();
        rejoin.script(ENTER, problem(503, "unavailable"), noContent());

        resync();
        assertThat(rejoin.received(BEAT_1)).hasSize(1);
        clock.advance(Duration.ofSeconds(5));

        awaitRequests(ENTER, 3);
        assertThat(client.rooms().current()).contains("europe");
    }

    @Test
    void aRoomThatFilledUpMeanwhileIsGivenUp() throws Exception {
        client.rooms().enter("europe");
        rejoin.script(ENTER, problem(409, "full"));

        resync();

        assertThat(client.rooms().current()).isEmpty();
    }

    @Test
    void aNewLoginStartsWithNoRoomAndNoServers() throws Exception {
        client.rooms().enter("europe");
        HostedServer hosted = host();

        logIn("b").answer(batch("b", "c1", Samples.event("resync", "")));
        nextEvent();

        assertThat(hosted.isListed()).isFalse();
        assertThat(client.rooms().current()).isEmpty();
        assertThat(rejoin.received(BEAT_1)).isEmpty();
    }

    private HostedServer host() {
        return client.servers().host(new ServerSettings("Ramp", 5150, 8));
    }

    private void resync() throws InterruptedException {
        poll.answer(batch("a", "c1", Samples.event("resync", "")));
        assertThat(nextEvent()).isInstanceOf(Event.Resync.class);
    }

    private void awaitRequests(String route, int count) {
        await().untilAsserted(() -> assertThat(rejoin.received(route)).hasSize(count));
    }
}
