package dev.rejoin.lobby.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.contracts.sanction.SanctionList;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.lobby.LobbyFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class HostSanctionsTest extends LobbyFixture {
    private static final String RUDE =
            "'name': 'rude', 'map': 'rude', 'mode': 'rude', 'rules': {'motd': 'rude', 'so rude': '1', 'timelimit': '20'}";

    @Test
    void aMuteTakesTheWordsOutOfAListedServerUntilItEnds() {
        String id = host(ann, RUDE);
        setMuted(true);
        eventually(() -> {
            RIG.time.advanceSeconds(1);
            assertThat(listed("")).containsExactly("Ann");
        });
        assertThat(beat(ann, id, "{'players': [{'id': %d, 'name': 'rude'}, {'name': 'rude'}]}", ann.id())
                        .expect(200)
                        .toString())
                .doesNotContain("rude");
        assertThat(listed("filter=motd")).isEmpty();

        setMuted(false);
        assertThat(beat(ann, id, "{}").expect(200).at("/rules/motd").asString()).isEqualTo("rude");
    }

    @Test
    void aMutedHostCanBeFoundAndJoined() {
        host(bob, "'mode': 'Trick Attack'");
        setMuted(true);
        String id = host(ann, RUDE);
        JsonNode server =
                beat(ann, id, "{'map': 'Boston', 'mode': 'Trick Attack'}").expect(200);
        assertThat(server.get("map").asString()).isEqualTo("Boston");
        assertThat(server.get("mode").asString()).isEqualTo("Trick Attack");
        assertThat(server.get("rules")).isEqualTo(tree("{'timelimit': '20'}"));

        ann.http()
                .put("/v1/joins/" + join(bob, id) + "/answer", Map.of("accept", false, "reason", "rude"))
                .expect(204);
        assertThat(RIG.awaitEvent(bob, "join.answered").toString()).doesNotContain("rude");
        String join = join(bob, id);
        answer(ann, join, true).expect(204);
        assertThat(accepted(join)).isPresent();
    }

    @Test
    void aServersNameMustBeVisibleButAPlayersIsMended() {
        register(ann.http(), "'name': '\u3164'").expectProblem(400, "invalid", "'name'");
        JsonNode server = beat(
                        ann, host(ann, "'name': ' Park '"), "{'players': [{'name': '\u200b'}, {'name': '\u202eBob'}]}")
                .expect(200);
        assertThat(server.findValuesAsString("name")).containsExactly("Park", "Ann", "unnamed", "Bob");
    }

    private void setMuted(boolean muted) {
        long account = ann.session().accountId();
        Sanction mute = new Sanction(account, ann.id(), null, "Language", null, RIG.time.instant());
        SanctionList.table(RIG.bean(LiveTables.class))
                .put(game, SanctionList.WHOLE, SanctionList.of(List.of(), muted ? List.of(mute) : List.of()));
        eventually(() -> assertThat(onEachReplica(Sanctions.class))
                .allMatch(copy -> copy.muteOf(game, account).isPresent() == muted));
    }
}
