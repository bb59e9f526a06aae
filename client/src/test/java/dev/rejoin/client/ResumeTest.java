package dev.rejoin.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class ResumeTest extends ClientFixture {
    @Test
    void aStoredTokenCarriesOnFromTheLatestEvent() throws Exception {
        rejoin.script("GET /v1/profiles/me", MockRejoin.reply(200, Samples.PROFILE));
        FutureTask<Session> resuming = new FutureTask<>(() -> client.resume("stored"));
        new Thread(resuming).start();
        rejoin.next(POLL).answer(Samples.batch("a", "c1", Samples.notice("old")));

        Session session = resuming.get();
        rejoin.next(POLL).answer(Samples.batch("a", "c2", Samples.notice("new")));

        assertThat(List.of(session.id(), session.token(), session.profile().name()))
                .containsExactly("a", "stored", "Tony");
        assertThat(nextEvent()).isEqualTo(notice("new"));
    }

    @Test
    void detachingLeavesTheSessionOpen() throws Exception {
        logIn("a");

        client.detach();
        client.close();

        assertThat(client.session()).isEmpty();
        assertThat(rejoin.received(LOG_OUT)).isEmpty();
    }
}
