package dev.rejoin.lobby.adapter.gamespy.browse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.lobby.adapter.gamespy.MasterFixture;
import dev.rejoin.lobby.adapter.gamespy.MockHost;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.browse.Enctype2;
import dev.rejoin.wire.gamespy.browse.FromBrowser;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import dev.rejoin.wire.gamespy.browse.ListReader;
import dev.rejoin.wire.gamespy.browse.ListV1;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Requests are written with | for the backslash, and $ for the response to the challenge. */
class ListsV1Test extends MasterFixture {
    @Test
    void anEncryptedListIsUnderTheKeyThatTheResponseShows() throws IOException {
        String title = gamename + "two";
        RIG.add(TestGames.withBody("""
                name: Two keys
                gamespy: {titles: [{gamename: %s, key: First1, otherKeys: [Second2Long]}]}
                """.formatted(title)));
        MockHost host = host("hostname|A");
        String request = "|gamename|%s|gamever|2|location|0|validate|$|enctype|2|final||queryid|1.1|"
                + "|list|cmp|gamename|" + gamename + "|where||final|";

        for (String key : List.of("First1", "Second2Long")) {
            assertThat(decrypted(key, request.formatted(title))).isEqualTo(ListV1.compact(List.of(host.address())));
        }
        assertThat(decrypted(KEY, request.formatted("engine"))).isEqualTo(ListV1.compact(List.of(host.address())));

        assertThat(decrypted("First1", request.formatted(title).replace("$", "constant")))
                .isEqualTo(ListV1.compact(List.of(host.address())));
        assertThat(answer(send("Wrong3", request.formatted("nosuchgame")))).isEmpty();
    }

    @Test
    void gslistNeedsNoGameFileOfItsOwnAndNoFinal() throws IOException {
        MockHost host = host("hostname|A");
        host("hostname|B");
        String request = "|gamename|gamespy2|gamever|20603020|enctype|2|validate|$|final||list|cmp|gamename|" + gamename
                + "|where|hostname='A'";
        byte[] list = ListV1.compact(List.of(host.address()));
        assertThat(decrypted("d4kZca", request)).isEqualTo(list);

        Socket halfClosed = send("d4kZca", request.replace("enctype|2", "enctype|0"));
        halfClosed.shutdownOutput();
        assertThat(answer(halfClosed)).isEqualTo(list);

        FromBrowser.Query query = new FromBrowser.Query(gamename, "gslive", "12345678", "", List.of("hostname"), 1, 0);
        Socket socket = connect(FIRST, WellKnownPort.GAMESPY_BROWSING);
        socket.getOutputStream().write(query.encode());
        assertThat(names(ListReader.read(socket.getInputStream(), query, "Xn221z")
                        .entries()))
                .containsExactlyInAnyOrder("A", "B");
    }

    @Test
    void aRefusalIsEncryptedLikeAList() throws IOException {
        assertThat(text(decrypted(
                        "d4kZca",
                        "|gamename|gamespy2|enctype|2|validate|$|final||list|cmp|gamename|nosuchgame|final|")))
                .isEqualTo("|final|");
    }

    @Test
    void info2HasTheServersValues() throws IOException {
        MockHost host = host("hostname|A|MapName|dm4|numplayers|0|maxplayers|8|timelimit|20|localip0|10.0.0.1");
        assertThat(text(answer(send(KEY, "|list|info2|gamename|" + gamename + "|final|"))))
                .isEqualTo(
                        "|fieldcount|9|ip|hostname|hostport|mapname|gametype|numplayers|maxplayers|gamename|timelimit"
                                + "|%s:%d|A||dm4||0|8|%s|20|final|"
                                        .formatted(ip, host.address().getPort(), gamename));
    }

    @Test
    void groupsOfBothVersionsHaveTheRoomsIdsAndKeys() throws IOException {
        String title = gamename + "rooms";
        RIG.add(TestGames.withBody("""
                name: Rooms
                rooms:
                  - {id: main, name: Main, maxPlayers: 50, groupId: 571, groupKeys: {lobbytype: qm, neversoft: 0, numwaiting: 9}}
                gamespy: {titles: [{gamename: %s, key: %s}]}
                """.formatted(title, KEY)));

        assertThat(text(decrypted(KEY, "|gamename|" + title + "|validate|$|enctype|2|final||list|groups|final|")))
                .isEqualTo("|fieldcount|8|groupid|hostname|numplayers|maxwaiting|numwaiting|numservers|password|other"
                        + "|571|Main|0|50|0|0||"
                        + "~lobbytype~qm~neversoft~0~maxplayers~50~minrating~0~maxrating~0".replace('~', '\1')
                        + "|final|");
        List<String> fields = List.of("hostname", "LobbyType", "neversoft", "numwaiting");
        ListEntry group = browse(FIRST, FromBrowser.Query.of(title, "", fields, FromBrowser.Query.GROUPS))
                .reader()
                .entries()
                .get(0);
        assertThat(group.groupId()).isEqualTo(571);
        assertThat(group.keys().values()).containsExactly("Main", "qm", "0", "0");
    }

    private Socket send(String key, String request) throws IOException {
        Socket socket = connect(FIRST, WellKnownPort.GAMESPY_LIST_V1);
        String challenge = text(socket.getInputStream().readNBytes(21)).substring(15);
        socket.getOutputStream()
                .write(request.replace('|', '\\')
                        .replace("$", Enctype2.response(key, challenge))
                        .getBytes(ISO_8859_1));
        return socket;
    }

    private byte[] decrypted(String key, String request) throws IOException {
        return Enctype2.decrypt(key, answer(send(key, request))).orElseThrow();
    }

    private static byte[] answer(Socket socket) throws IOException {
        return socket.getInputStream().readAllBytes();
    }

    private static String text(byte[] bytes) {
        return new String(bytes, ISO_8859_1).replace('\\', '|');
    }
}
