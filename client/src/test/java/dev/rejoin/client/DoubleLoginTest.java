package dev.rejoin.client;

import static dev.rejoin.client.MockRejoin.problem;
import static dev.rejoin.client.MockRejoin.reply;
import static dev.rejoin.client.Samples.batch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class DoubleLoginTest extends ClientFixture {

    private static final Consumer<MockRejoin.Request> REPLACED =
            problem(401, "no-session", ",'session':'a','reason':'replaced'");

    @Test
    void staysLoggedInWhenTheOldPollsReplyComesFirst() throws Exception {
        loginOvertakenBy(batch("a", "c1", Samples.notice("stale"), Samples.closed("a", "replaced")));
    }

    @Test
    void staysLoggedInWhenA401ForTheOldTokenComesFirst() throws Exception {
        loginOvertakenBy(REPLACED);
    }

    @Test
    void staysLoggedInWhenTheLoginsReplyComesFirst() throws Exception {
        MockRejoin.Request oldPoll = logIn("a");
        CompletableFuture<RejoinException> oldCall =
                CompletableFuture.supplyAsync(() -> failure(client.profiles()::me));
        MockRejoin.Request oldRequest = rejoin.next("GET /v1/profiles/me");

        MockRejoin.Request newPoll = logIn("b");
        oldPoll.answer(batch("a", "c1", Samples.closed("a", "replaced")));
        oldRequest.answer(REPLACED);

        assertThat(oldCall.get().code()).isEqualTo("no-session");
        assertOnlyTheNewSessionIsHeard(newPoll);
    }

    @Test
    void aFailedLoginCostsTheOldSessionNothing() throws Exception {
        MockRejoin.Request oldPoll = logIn("a");
        rejoin.hold(LOG_IN);
        CompletableFuture<RejoinException> login =
                CompletableFuture.supplyAsync(() -> failure(() -> client.logIn(TONY)));
        MockRejoin.Request loginRequest = rejoin.next(LOG_IN);

        oldPoll.answer(batch("a", "c1", Samples.notice("meanwhile")));
        rejoin.next(POLL);
        loginRequest.answer(problem(401, "bad-credentials"));

        assertThat(login.get().code()).isEqualTo("bad-credentials");
        assertThat(nextEvent()).isEqualTo(notice("meanwhile"));
        assertThat(client.session().map(Session::id)).contains("a");
    }

    @Test
    void aDisplacedClientIsToldAndStops() throws Exception {
        logIn("a").answer(batch("a", "c1", Samples.closed("a", "replaced"), Samples.notice("too late")));

        assertToldOnceAndStopped();
    }

    @Test
    void aDisplacedClientIsToldOnceThoughItLearnsItTwice() throws Exception {
        MockRejoin.Request poll = logIn("a");
        rejoin.script("GET /v1/profiles/me", REPLACED);

        assertThat(failure(client.profiles()::me).code()).isEqualTo("no-session");
        poll.answer(batch("a", "c1", Samples.closed("a", "replaced")));

        assertToldOnceAndStopped();
    }

    @Test
    void aDisplacedClientLearnsItFromThePolls401() throws Exception {
        logIn("a").answer(REPLACED);

        assertToldOnceAndStopped();
    }

    @Test
    void theEndOfAnotherSessionIsIgnored() throws Exception {
        logIn("b").answer(batch("b", "c1", Samples.closed("a", "replaced")));

        assertOnlyTheNewSessionIsHeard(rejoin.next(POLL));
    }

    @Test
    void aListenerMayLogInAgain() throws Exception {
        client.on(Event.SessionClosed.class, closed -> client.logIn(TONY));
        MockRejoin.Request poll = logIn("a");
        rejoin.script(LOG_IN, reply(201, Samples.session("b")));

        poll.answer(batch("a", "c1", Samples.closed("a", "expired")));

        assertThat(nextEvent()).isInstanceOf(Event.SessionClosed.class);
        assertOnlyTheNewSessionIsHeard(rejoin.next(POLL));
    }

    @Test
    void aSessionThatTheNewLoginDoesNotDisplaceIsLoggedOut() throws Exception {
        logIn("a");
        rejoin.script(LOG_IN, reply(201, Samples.session("b")));

        client.logIn(Login.byEmail("tony@example.com", "kickflip").as(Login.Kind.COMPANION));

        assertThat(rejoin.received(LOG_OUT))
                .extracting(request -> request.header("Authorization"))
                .containsExactly("Bearer token-a");
        assertThat(client.session().map(Session::id)).contains("b");
    }

    @Test
    void closingDuringALoginLeavesNoSessionBehind() throws Exception {
        CompletableFuture<Session> login = CompletableFuture.supplyAsync(() -> client.logIn(TONY));
        MockRejoin.Request request = rejoin.next(LOG_IN);

        client.close();
        request.reply(201, Samples.session("a"));

        assertThatThrownBy(login::get).hasCauseInstanceOf(IllegalStateException.class);
        assertThat(rejoin.received(LOG_OUT)).hasSize(1);
    }

    private void loginOvertakenBy(Consumer<MockRejoin.Request> oldPollsReply) throws Exception {
        MockRejoin.Request oldPoll = logIn("a");
        rejoin.hold(LOG_IN);
        CompletableFuture<Session> login = CompletableFuture.supplyAsync(() -> client.logIn(TONY));
        MockRejoin.Request loginRequest = rejoin.next(LOG_IN);

        oldPoll.answer(oldPollsReply);
        await().until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("rejoin-poll")));
        assertThat(client.session()).isPresent();
        loginRequest.reply(201, Samples.session("b"));

        assertThat(login.get().id()).isEqualTo("b");
        assertOnlyTheNewSessionIsHeard(rejoin.next(POLL));
    }

    private void assertOnlyTheNewSessionIsHeard(MockRejoin.Request poll) throws Exception {
        assertThat(poll.header("Authorization")).isEqualTo("Bearer token-b");
        poll.answer(batch("b", "c2", Samples.notice("fresh")));

        assertThat(nextEvent()).isEqualTo(notice("fresh"));
        assertThat(client.session().map(Session::id)).contains("b");
        assertThat(rejoin.received(LOG_OUT)).isEmpty();
    }

    private void assertToldOnceAndStopped() throws Exception {
        assertThat(nextEvent())
                .isEqualTo(new Event.SessionClosed(clock.instant(), "a", Event.SessionClosed.Reason.REPLACED));
        assertThat(client.session()).isEmpty();
        assertThat(failure(() -> client.rooms().enter("europe")).code()).isEqualTo("no-session");

        // Listeners keep the order, so a second notice of the end, or a second poll, would come before these.
        assertOnlyTheNewSessionIsHeard(logIn("b"));
    }
}
