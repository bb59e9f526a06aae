package dev.rejoin.client;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BanTest extends ClientFixture {
    @Test
    void aBanOfTheAddressEndsTheSession() throws InterruptedException {
        logIn("a").answer(MockRejoin.problem(403, "banned", ",'sanction':{'reason':'Spam','until':null}"));
        assertThat(nextEvent())
                .isInstanceOfSatisfying(
                        Event.SessionClosed.class,
                        closed -> assertThat(closed.reason()).isEqualTo(Event.SessionClosed.Reason.BANNED));
    }
}
