package dev.rejoin.lobby.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.session.ClientKind;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.lobby.LobbyFixture;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.ServiceRig.Player;
import java.util.List;
import org.junit.jupiter.api.Test;

class SessionEndTest extends LobbyFixture {
    @Test
    void aHostsRoomServersAndJoinsEndWithTheSession() {
        Player cat = RIG.logIn(game, "Cat");
        enter(ann, "europe").expect(204);
        enter(bob, "europe").expect(204);
        String server = host(ann, "");
        String admitted = join(bob, server);
        answer(ann, admitted, true).expect(204);
        beat(ann, server, "{'players': [{'id': %d, 'name': 'Bob'}]}", bob.id()).expect(200);
        join(cat, server);

        RIG.logOut(ann);

        assertThat(RIG.awaitEvent(bob, "room.left").at("/profile/name").asString())
                .isEqualTo("Ann");
        assertThat(RIG.awaitEvent(cat, "join.answered").get("reason").asString())
                .isEqualTo("delisted");
        eventually(() -> {
            assertThat(listed("")).isEmpty();
            assertThat(accepted(admitted)).isEmpty();
            assertThat(RIG.attendance(bob).server()).isNull();
        });
        assertThat(eventTypes(bob)).isEmpty();
    }

    @Test
    void aWaitingJoinEndsWithTheJoiner() {
        join(bob, host(ann, ""));

        RIG.bean(LiveSessions.class).table().remove(game, bob.session().id());

        assertThat(RIG.awaitEvent(ann, "join.answered").get("reason").asString())
                .isEqualTo("cancelled");
    }

    @Test
    void closingTheOldSessionLeavesTheNewOneAlone() {
        enter(bob, "europe").expect(204);
        enter(ann, "europe").expect(204);
        host(ann, "'name': 'Old'");
        String bobs = host(bob, "'name': 'Bobs'");
        String oldJoin = join(ann, bobs);
        answer(bob, oldJoin, true).expect(204);
        Player again = anotherSession(ann, ClientKind.GAME);
        enter(again, "europe").expect(204);
        host(again, "'name': 'New'");
        String newJoin = join(again, bobs);
        answer(bob, newJoin, true).expect(204);
        Player last = RIG.logIn(game, "Last");
        enter(last, "europe").expect(204);

        RIG.logOut(ann);
        // Sessions are released in order, so this one's leaving shows that the first is done.
        RIG.logOut(last);

        assertThat(RIG.awaitEvent(bob, "room.left").at("/profile/name").asString())
                .isEqualTo("Last");
        eventually(() -> assertThat(listed("sort=name")).containsExactly("Bobs", "New"));
        eventually(() -> assertThat(accepted(oldJoin)).isEmpty());
        assertThat(accepted(newJoin)).isPresent();
        assertThat(members(bob, "europe")).containsExactly("Ann", "Bob");
        assertThat(RIG.attendance(again).room()).isEqualTo("europe");
    }

    @Test
    void aRequestWhoseSessionIsLostFromTheBackplaneIsNotToldToLogInAgain() {
        RIG.bean(LiveSessions.class).table().update(game, ann.session().id(), session -> null);

        enter(ann, "europe").expectProblem(503, "unavailable", "restored");
        register(ann.http(), "").expectProblem(503, "unavailable", "restored");
        assertThat(members(bob, "europe")).isEmpty();
    }

    @Test
    void aRequestThatOutlivesItsSessionLeavesNothing() {
        String server = host(bob, "'name': 'Bobs'");
        anotherSession(ann, ClientKind.GAME);
        RIG.logOut(ann);

        enter(ann, "europe").expectProblem(401, "no-session");
        register(ann.http(), "").expectProblem(401, "no-session");
        ask(ann, server, "{}").expectProblem(401, "no-session");

        assertThat(members(bob, "europe")).isEmpty();
        assertThat(listed("")).containsExactly("Bobs");
        assertThat(eventTypes(bob)).doesNotContain("join.requested");
    }

    @Test
    void aRestartKeepsTheLivingAndDropsThoseWhoLeftMeanwhile() {
        for (Player player : List.of(ann, bob)) {
            enter(player, "europe").expect(204);
            host(player, "'name': '" + player.name() + "'");
        }

        OnlinePlayers players = RIG.bean(OnlinePlayers.class);
        whileDown(() -> {
            RIG.logOut(ann);
            players.updateSession(
                    game, bob.id(), bob.session().id(), sessionActivity -> sessionActivity.withRoom(null));
        });

        RIG.awaitEvent(bob, "room.left");
        eventually(() -> assertThat(listed("")).containsExactly("Bob"));
        eventually(() -> assertThat(RIG.attendance(bob).room()).isEqualTo("europe"));
    }

    @Test
    void afterTheBackplaneIsLostBothReplicasStartAfresh() {
        enter(ann, "europe").expect(204);
        String lost = host(ann, "'name': 'Lost', 'room': 'europe'");

        RIG.backplane.clear();

        Player back = anotherSession(ann, ClientKind.GAME);
        beat(back, lost, "{}").expectProblem(404, "not-found");
        assertThat(members(back, "europe")).isEmpty();
        enter(back, "europe").expect(204);
        host(back, "'name': 'Found', 'room': 'europe'");
        for (Http replica : List.of(visitor, viaSecond(visitor))) {
            eventually(() -> assertThat(texts(replica.get("/v1/servers").items(), "/name"))
                    .containsExactly("Found"));
        }
        assertThat(members(back, "europe")).containsExactly("Ann");
    }
}
