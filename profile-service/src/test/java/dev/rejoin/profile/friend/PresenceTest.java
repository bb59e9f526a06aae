package dev.rejoin.profile.friend;

import static dev.rejoin.profile.Deployment.GAME;
import static dev.rejoin.profile.Deployment.RIG;
import static dev.rejoin.profile.Deployment.befriend;
import static dev.rejoin.profile.Deployment.each;
import static dev.rejoin.profile.Deployment.online;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.contracts.session.PresenceStatus;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.live.EventSender;
import dev.rejoin.profile.Login;
import dev.rejoin.testkit.Http;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PresenceTest {
    private final Login tony = online("Tony");
    private final Login bam = online("Bam");

    PresenceTest() {
        befriend(tony, bam);
        set(tony, "away", "ready");
        presencesUntil("ready");
    }

    @Test
    void friendsAloneSeeTheStatusRoomAndServer() {
        Login eric = online("Eric");
        eric.http().put("/v1/friends/" + tony.id()).expect(200);
        set(tony, "playing", "Boston");
        assertThat(bam.awaitEvent("friend.presence").at("/presence/text").asString())
                .isEqualTo("Boston");
        RIG.bean(OnlinePlayers.class)
                .updateSession(
                        GAME,
                        tony.id(),
                        tony.session(),
                        session -> session.withRoom("east").withServer("s1"));
        JsonNode presence = bam.awaitEvent("friend.presence").get("presence");
        assertThat(presence.toString())
                .isEqualTo("{\"status\":\"playing\",\"text\":\"Boston\",\"room\":\"east\",\"server\":\"s1\"}");
        assertThat(bam.friends().get(0).get("presence")).isEqualTo(presence);
        assertThat(eric.takeEvents("friend.presence")).isEmpty();
        assertThat(eric.friends().get(0).get("presence").isNull()).isTrue();
    }

    @Test
    void theGameSpeaksForAPlayerWhoIsOfflineOnlyWhenTheLastSessionGoes() {
        Login phone = tony.member().logIn("companion");
        set(phone, "playing", "on the bus");
        assertThat(each(bam.friends(), "/presence/status")).containsExactly("away");
        tony.logOut();
        assertThat(bam.awaitEvent("friend.presence").at("/presence/text").asString())
                .isEqualTo("on the bus");
        phone.logOut();
        assertThat(bam.awaitEvent("friend.presence").at("/presence/status").asString())
                .isEqualTo("offline");
        assertThat(each(bam.friends(), "/presence/status")).containsExactly("offline");
    }

    @Test
    void loggingInTwiceNeverShowsThePlayerOfflineAndTheOldSessionTouchesNothing() {
        Http old = tony.http();
        Login again = tony.member().logIn();
        old.put("/v1/presence", Map.of("status", "away")).expect(204);
        old.delete("/v1/sessions/current").expect(204);
        set(again, "playing", "done");
        assertThat(presencesUntil("done")).isSubsetOf("online", "playing");
        tony.assertClosed("replaced");
    }

    @Test
    void aReplicaThatLagsSendsNothingStale() {
        Presence stale = new Presence(PresenceStatus.ONLINE, "earlier", null, null, null);
        new PresenceNotifier(RIG.bean(OnlinePlayers.class), RIG.bean(EventSender.class))
                .tell(GAME, List.of(bam.id()), new PlayerRef(tony.id(), "Tony"), stale, "late");
        assertThat(each(bam.takeEvents("friend.presence"), "/presence/text")).doesNotContain("earlier");
    }

    @Test
    void aPresenceThatIsOvertakenOnItsWayIsCorrected() {
        OnlinePlayers players = RIG.bean(OnlinePlayers.class);
        // An event is dated just before it is posted.
        AtomicBoolean first = new AtomicBoolean(true);
        java.time.InstantSource overtaking = () -> {
            if (first.getAndSet(false)) {
                set(tony, "playing", "later");
                presencesUntil("later");
            }
            return Instant.EPOCH;
        };
        EventSender events = new EventSender(RIG.bean(Backplane.class), players, overtaking.withZone(ZoneOffset.UTC));
        new PresenceNotifier(players, events)
                .tell(
                        GAME,
                        List.of(bam.id()),
                        new PlayerRef(tony.id(), "Tony"),
                        new Presence(PresenceStatus.AWAY, "ready", null, null, null),
                        "slow");
        assertThat(each(bam.takeEvents("friend.presence"), "/presence/text"))
                .containsSubsequence("ready", "later")
                .endsWith("later");
    }

    private List<String> presencesUntil(String text) {
        List<String> statuses = new ArrayList<>();
        JsonNode presence;
        do {
            presence = bam.awaitEvent("friend.presence").get("presence");
            statuses.add(presence.get("status").asString());
        } while (!text.equals(presence.get("text").asString()));
        return statuses;
    }

    private static void set(Login who, String status, String text) {
        who.http().put("/v1/presence", Map.of("status", status, "text", text)).expect(204);
    }
}
