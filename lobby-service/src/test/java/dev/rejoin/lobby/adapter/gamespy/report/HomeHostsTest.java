package dev.rejoin.lobby.adapter.gamespy.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.contracts.sanction.SanctionList;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.lobby.adapter.gamespy.MasterFixture;
import dev.rejoin.lobby.adapter.gamespy.MockHost;
import dev.rejoin.testkit.ServiceRig.Player;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the API shows of a player who hosts an unmodified game. */
class HomeHostsTest extends MasterFixture {
    private final InetAddress home = IpAddresses.parseIp(ip).orElseThrow();

    @Test
    void onlyGameSpysBrowsersGetAHomeAddress() throws IOException {
        Player ann = RIG.logIn(game, "Ann");
        ann.http().put("/v1/rooms/europe/members/me").expect(204);
        String number = Integer.toString(
                Integer.reverseBytes(ByteBuffer.wrap(home.getAddress()).getInt()));
        MockHost host = host("hostname|At %s|groupid|3|where|%1$s:5150|packed|%s|server_lan|192.168.0.7|gamever|1.0.0.2"
                .formatted(ip, number));

        JsonNode server = servers().get(0);
        String id = server.get("id").asString();
        assertThat(server.get("address").isNull()).isTrue();
        assertThat(server.at("/rules/gamever").asString()).isEqualTo("1.0.0.2");
        assertThat(List.of(
                        server.toString(),
                        visitor.get("/v1/servers/" + id).expect(200).toString(),
                        RIG.awaitEvent(ann, "server.updated").toString(),
                        visitor.get("/v1/servers.txt").body(),
                        ann.http().post("/v1/servers/" + id + "/joins", "{}").body()))
                .allSatisfy(shown -> assertThat(shown).doesNotContain(ip, number, "192.168"));
        for (String filter : List.of("address", "queryAddress", "where%20like%20'127%25'")) {
            assertThat(visitor.get("/v1/servers?filter=" + filter).items()).isEmpty();
        }
        assertThat(id)
                .isNotEqualTo(Ids.hashOf("GAMESPY/" + ip + ":" + host.address().getPort()));
        assertThat(list("")).extracting(ListEntry::address).containsExactly(host.address());
    }

    @Test
    void aDedicatedServerAndAPublicHostShowTheirs() throws IOException {
        MockHost dedicated = host("hostname|A|dedicated|1");
        assertThat(visitor.get("/v1/servers.txt").body())
                .contains(ip + ":" + dedicated.address().getPort());

        Game open = RIG.add(TestGames.withBody("""
                name: Open
                gamespy:
                  titles: [{gamename: %sopen, key: %s}]
                  hosts: {public: true}
                """.formatted(game.id(), KEY)));
        MockHost host = host("gamename|" + game.id() + "open|hostname|B");
        assertThat(RIG.visitor(open)
                        .get("/v1/servers")
                        .items()
                        .get(0)
                        .get("address")
                        .asString())
                .isEqualTo(ip + ":" + host.address().getPort());
    }

    @Test
    void aHostAtAMutedAddressLosesItsName() throws IOException {
        Sanction mute = new Sanction(null, null, ip + "/32", "Language", null, RIG.time.instant());
        SanctionList.table(RIG.bean(LiveTables.class))
                .put(game, SanctionList.WHOLE, SanctionList.of(List.of(), List.of(mute)));
        eventually(() ->
                assertThat(RIG.bean(Sanctions.class).muteOfGuest(game, home)).isPresent());
        host("hostname|rude|mapname|rude|motd|rude");
        assertThat(servers().toString()).contains("unnamed").doesNotContain("rude");
        assertThat(names(list("", "hostname"))).containsExactly("unnamed");
    }
}
