package dev.rejoin.lobby.adapter.gamespy.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.lobby.server.ServerRoster;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.report.HostReport;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostKeysTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ''; numplayers|2|playername_0|A|score_0|5|playername_1|B|kills_1| 7; 2; 0; A=5 B=7
            ''; numplayers|0|playername_0|Ghost; 0; 0; ''
            ''; NumPlayers|9; 9; 0; ''
            ''; numplayers|-1|Player_10|B|Player_2|A|frags_2|-1; 2; 0; A=-1 B=null
            ''; numplayers||numplayers|3|numobservers|2; 3; 2; ''
            ''; player_0||name_0|A; 1; 0; A=null
            'numplayersIncludesSpectators: true'; numplayers|3|numObservers|1; 2; 1; ''
            'nameColumn: Pilot, scoreColumn: laps'; pilot_0|A|score_0|1|laps_0|4; 1; 0; A=4
            """)
    void playersAreReadInEveryTitlesColumns(String quirks, String keys, int players, int spectators, String rows) {
        ServerRoster roster = read(quirks, HostReport.of(pairs(keys))).roster();
        assertThat(roster.headcount()).isEqualTo(new ServerRoster.Headcount(players, spectators));
        assertThat(roster.rows().stream()
                        .map(row -> row.name() + "=" + row.score())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource({"7777, 7777", "7778,", "0,", "65536,", "'',", "x,"})
    void theGamePortIsAnotherOnlyIfTheHostNamesAnother(String hostport, Integer expected) {
        assertThat(read("", HostReport.of(pairs("hostport|" + hostport))).gamePort(7778))
                .isEqualTo(expected);
    }

    @Test
    void aPrivateAddressStaysOutOfTheRulesUnderAnyName() {
        HostReport report = new HostReport(
                pairs("gamever|1073|privateip|192.168.0.60"),
                new HostReport.Table(List.of("player_", "privateip"), List.of(List.of("worm", "192.168.0.60"))),
                HostReport.Table.EMPTY);
        assertThat(read("", report).settings(6500).rules()).containsOnlyKeys("gamever");
    }

    private static BackslashPairs pairs(String text) {
        return BackslashPairs.parse(("|" + text).replace('|', '\\'));
    }

    private static HostKeys read(String quirks, HostReport report) {
        return new HostKeys(
                TestGames.withBody("name: G\ngamespy: {titles: [{gamename: g, key: k}], hosts: {" + quirks + "}}"),
                report);
    }
}
