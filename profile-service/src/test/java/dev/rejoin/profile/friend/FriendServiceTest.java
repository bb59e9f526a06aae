package dev.rejoin.profile.friend;

import static dev.rejoin.profile.Deployment.GAME;
import static dev.rejoin.profile.Deployment.RIG;
import static dev.rejoin.profile.Deployment.allPages;
import static dev.rejoin.profile.Deployment.befriend;
import static dev.rejoin.profile.Deployment.each;
import static dev.rejoin.profile.Deployment.online;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.Reply;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FriendServiceTest {
    private final Login tony = online("Tony");
    private final Login bam = online("Bam");

    @Test
    void bothSeeANewFriendshipWithoutLoggingInAgain() {
        JsonNode asked = ask(tony, bam).expect(200);
        assertThat(asked.get("state").asString()).isEqualTo("outgoing");
        assertThat(asked.get("presence").isNull()).isTrue();
        assertThat(ask(tony, bam).expect(200)).isEqualTo(asked);
        assertThat(each(bam.takeEvents("friend.requested"), "/profile/name")).containsExactly("Tony");
        assertThat(states(bam)).containsExactly("incoming");
        assertThat(ask(bam, tony).expect(200).get("state").asString()).isEqualTo("friend");
        for (Login player : List.of(tony, bam)) {
            assertThat(player.awaitEvent("friend.added").at("/profile/id").asInt())
                    .isEqualTo((player.equals(tony) ? bam : tony).id());
            assertThat(player.awaitEvent("friend.presence")
                            .at("/presence/status")
                            .asString())
                    .isEqualTo("online");
            assertThat(states(player)).containsExactly("friend");
        }
    }

    @RepeatedTest(5)
    void twoWhoAskEachOtherAtOnceBecomeFriends() {
        List<JsonNode> replies = Race.run(2, i -> (i == 0 ? ask(tony, bam) : ask(bam, tony)).expect(200));
        assertThat(each(replies, "/state")).containsExactlyInAnyOrder("outgoing", "friend");
        for (Login player : List.of(tony, bam)) {
            assertThat(states(player)).containsExactly("friend");
            assertThat(player.takeEvents("friend.added")).hasSize(1);
        }
    }

    @Test
    void deletingDeclinesARequestOrEndsAFriendshipForBoth() {
        ask(tony, bam).expect(200);
        bam.http().delete("/v1/friends/" + tony.id()).expect(204);
        assertThat(tony.friends()).isEmpty();
        befriend(tony, bam);
        tony.http().delete("/v1/friends/" + bam.id()).expect(204);
        tony.http().delete("/v1/friends/" + bam.id()).expect(204);
        assertThat(bam.friends()).isEmpty();
        assertThat(each(tony.takeEvents("friend.removed"), "/profile/name")).containsExactly("Bam", "Bam");
    }

    @Test
    void askBlockAskAgainNeverLeavesAPairBothBlockedAndFriends() {
        ask(tony, bam).expect(200);
        block(bam, tony).expect(204);
        assertThat(bam.takeEvents("friend.requested")).hasSize(1);
        assertThat(ask(tony, bam).expect(200).get("state").asString()).isEqualTo("outgoing");
        ask(bam, tony).expectProblem(409, "conflict", "block");
        assertThat(bam.friends()).isEmpty();
        bam.http().delete("/v1/blocks/" + tony.id()).expect(204);
        assertThat(bam.friends()).isEmpty();
        assertThat(tony.friends()).isEmpty();
        assertThat(bam.takeEvents("friend.requested")).isEmpty();
    }

    @RepeatedTest(5)
    void aBlockThatRacesAnAcceptanceLeavesNoFriendship() {
        ask(bam, tony).expect(200);
        Race.run(2, i -> i == 0 ? ask(tony, bam).expect(200) : block(bam, tony).expect(204));
        assertThat(bam.friends()).isEmpty();
        assertThat(states(tony)).doesNotContain("friend", "incoming");
    }

    @Test
    void otherServicesSeeWhoBlocksAPlayer() {
        long blocker = bam.player().session().accountId();
        block(bam, tony).expect(204);
        block(bam, tony).expect(204);
        assertThat(each(bam.http().get("/v1/blocks").items(), "/name")).containsExactly("Tony");
        assertThat(tony.http().get("/v1/blocks").items()).isEmpty();
        assertThat(blockersOf(tony)).containsExactly(blocker);
        tony.logOut();
        assertThat(blockersOf(tony.member().logIn())).containsExactly(blocker);
        bam.http().delete("/v1/blocks/" + tony.id()).expect(204);
        assertThat(blockersOf(tony)).isEmpty();
    }

    @Test
    void requestsAtOnceCannotOverfillAListAndPagingShowsEachOnce() {
        int places = GAME.limits().friends();
        List<Integer> others = IntStream.range(0, places + 3)
                .mapToObj(i -> Member.signUp(GAME, "Fan").id())
                .toList();
        List<Reply> replies = Race.run(others.size(), i -> tony.http().put("/v1/friends/" + others.get(i)));
        assertThat(replies)
                .filteredOn(reply -> reply.status() != 200)
                .hasSize(3)
                .allSatisfy(reply -> reply.expectProblem(409, "full", String.valueOf(places)));
        assertThat(allPages(tony.http(), "/v1/friends", 7)).hasSize(places);
        ask(bam, tony).expect(200);
        ask(tony, bam).expectProblem(409, "full");
    }

    @Test
    void blocksAndWaitingRequestsAreBounded() {
        List<Login> fans = IntStream.range(0, Deployment.SMALL_LIMIT)
                .mapToObj(i -> online("Fan"))
                .toList();
        for (Login fan : fans) {
            ask(fan, tony).expect(200);
            block(bam, fan).expect(204);
        }
        ask(bam, tony).expectProblem(409, "full", "waiting");
        block(bam, tony).expectProblem(409, "full", "block");
        assertThat(allPages(bam.http(), "/v1/blocks", 3)).hasSameSizeAs(fans);
    }

    private static Set<Long> blockersOf(Login who) {
        return RIG.bean(OnlinePlayers.class).get(GAME, who.id()).orElseThrow().blockedBy();
    }

    private static List<String> states(Login who) {
        return each(who.friends(), "/state");
    }

    private static Reply ask(Login who, Login whom) {
        return who.http().put("/v1/friends/" + whom.id());
    }

    private static Reply block(Login who, Login whom) {
        return who.http().put("/v1/blocks/" + whom.id());
    }
}
