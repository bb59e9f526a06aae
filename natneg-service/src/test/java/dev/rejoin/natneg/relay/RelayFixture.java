package dev.rejoin.natneg.relay;

import static dev.rejoin.natneg.NatnegRig.RIG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.state.AcceptedJoin;
import dev.rejoin.testkit.Reply;
import dev.rejoin.testkit.ServiceRig.Player;
import dev.rejoin.testkit.TestGames;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import tools.jackson.databind.JsonNode;

/** An accepted join in a game of its own. */
abstract class RelayFixture {
    final Game game = RIG.add(TestGames.likeThug2());
    final Player host = RIG.logIn(game, "Host");
    final Player joiner = RIG.logIn(game, "Joiner");
    final String route = accept(host, joiner);
    private final List<RelayUser> users = new ArrayList<>();

    @AfterEach
    void endRelays() {
        users.forEach(RelayUser::close);
        RIG.time.advanceSeconds(61);
    }

    /** Gives the route of the join's relay. */
    final String accept(Player host, Player joiner) {
        String join = Ids.random();
        AcceptedJoin.table(RIG.bean(LiveTables.class))
                .put(
                        game,
                        join,
                        new AcceptedJoin(
                                join,
                                host.session().id(),
                                joiner.session().id(),
                                RIG.time.instant().plusSeconds(600)));
        return "/v1/nat/" + join + "/relay";
    }

    static Reply post(dev.rejoin.testkit.Http caller, String route) {
        return caller.send("POST", route, null);
    }

    final JsonNode access(Player player) {
        return post(player.http(), route).expect(200);
    }

    final RelayUser user(JsonNode access) throws IOException {
        RelayUser user = new RelayUser(access);
        users.add(user);
        return user;
    }

    final void awaitCount(String outcome, int count) {
        await().untilAsserted(() -> assertThat(RIG.bean(MeterRegistry.class)
                        .counter("rejoin.relay.datagrams", "game", game.id(), "outcome", outcome)
                        .count())
                .isEqualTo(count));
    }
}
