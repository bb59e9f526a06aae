package dev.rejoin.profile.session;

import static dev.rejoin.profile.Deployment.GAME;
import static dev.rejoin.profile.Deployment.RIG;
import static dev.rejoin.profile.Deployment.befriend;
import static dev.rejoin.profile.Deployment.each;
import static dev.rejoin.profile.Deployment.online;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.ServiceRig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;

class RecoveryTest {
    private final Login tony = online("Tony");

    @Test
    void sessionsOutliveARestartHoweverLongTheServiceWasDown() {
        Login server = tony.member().logIn("server");
        Login phone = tony.member().logIn("companion");
        Login bam = online("Bam");
        befriend(tony, bam);
        bam.logOut();
        tony.send(bam, "see you").expect(201);
        RIG.restart(() -> {
            RIG.backplane.clear();
            RIG.time.skip(Duration.ofDays(40));
        });
        List.of(phone, server, tony).forEach(Login::assertOpen);
        assertThat(bam.refusalIn(GAME)).containsEntry("code", "no-session");
        assertThat(bam.member().logIn().takeEvents("message")).hasSize(1);
    }

    @Test
    void aCompanionsIdleDaysBeforeAndAfterADowntimeAddUp() {
        Login used = tony.member().logIn("companion");
        Login forgotten = tony.member().logIn("companion");
        RIG.time.advanceSeconds(100);
        RIG.time.skip(Duration.ofDays(20));
        online("Bam");
        RIG.restart(() -> {
            RIG.backplane.clear();
            RIG.time.skip(Duration.ofDays(40));
        });
        online("Eric");
        RIG.time.skip(Duration.ofDays(9));
        used.assertOpen();
        RIG.time.skip(Duration.ofDays(2));
        assertThat(forgotten.refusalIn(GAME)).containsEntry("code", "no-session");
    }

    @Test
    void afterALossOfLiveStateOpenSessionsComeBackUnaskedAndStillExpire() {
        RIG.backplane.clear();
        await().until(tony::isActive);
        assertThat(RIG.bean(OnlinePlayers.class).get(GAME, tony.id())).isPresent();
        RIG.time.advanceSeconds(89);
        assertThat(tony.isActive()).isTrue();
        RIG.time.advanceSeconds(10);
        tony.assertClosed("expired");
    }

    @Test
    void aDisplacedOrLoggedOutTokenStaysClosedThroughALossOfLiveState() {
        Login again = tony.member().logIn();
        Login phone = tony.member().logIn("companion");
        phone.logOut();
        RIG.backplane.clear();
        tony.assertClosed("replaced");
        phone.assertClosed("logout");
        again.assertOpen();
        assertThat(RIG.bean(OnlinePlayers.class)
                        .get(GAME, tony.id())
                        .orElseThrow()
                        .sessions())
                .hasSize(1);
    }

    @Test
    void aStartClosesTheSessionsThatARestoredDatabaseLacks() {
        Login phone = tony.member().logIn("companion");
        Login bam = online("Bam");
        String newer = RIG.bean(OnlinePlayers.class)
                .get(GAME, bam.id())
                .orElseThrow()
                .sessions()
                .get(0)
                .session();
        RIG.bean(GameDatabase.class)
                .change(GAME, () -> RIG.bean(SessionRepository.class).forget(newer));

        RIG.restart(() -> {});

        await().until(() -> RIG.bean(OnlinePlayers.class).get(GAME, bam.id()).isEmpty());
        assertThat(bam.refusalIn(GAME)).containsEntry("code", "no-session");
        List.of(phone, tony).forEach(Login::assertOpen);
    }

    @Test
    void twoReplicasActAsOne() {
        try (ConfigurableApplicationContext replica = RIG.startReplica()) {
            Member bam = Member.signUp(GAME, "Bam");
            Member bamThere = bam.through(ServiceRig.via(replica, bam.home()));
            List<Login> logins = Race.run(4, i -> (i % 2 == 0 ? bam : bamThere).logIn());
            assertThat(logins).filteredOn(Login::isActive).hasSize(1);
            Login there = bamThere.logIn();
            logins.forEach(login -> login.assertClosed("replaced"));
            Race.run(
                    2,
                    i -> (i == 0
                                    ? tony.http().put("/v1/friends/" + bam.id())
                                    : there.http().put("/v1/friends/" + tony.id()))
                            .expect(200));
            Http tonyThere = ServiceRig.via(replica, tony.http());
            String key = Ids.random();
            Race.run(
                    4,
                    i -> (i % 2 == 0 ? tony.http() : tonyThere)
                            .with(InternalHeaders.REQUEST_KEY, key)
                            .post("/v1/messages", Map.of("to", bam.id(), "text", "once"))
                            .expect(201));
            tonyThere.put("/v1/presence", Map.of("status", "away")).expect(204);
            RIG.time.advanceSeconds(60);
            there.assertOpen();
            RIG.time.advanceSeconds(40);
            assertThat(tony.takeEvents("session.closed")).hasSize(1);
            List<JsonNode> events = new ArrayList<>();
            await().until(() -> {
                events.addAll(there.takeEvents(""));
                return each(events, "/presence/status").contains("offline");
            });
            assertThat(each(events, "/type")).containsOnlyOnce("friend.added", "message");
            assertThat(each(events, "/presence/status")).containsOnlyOnce("away", "offline");
        }
    }
}
