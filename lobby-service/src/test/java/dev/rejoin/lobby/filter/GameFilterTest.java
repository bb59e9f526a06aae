package dev.rejoin.lobby.filter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Filters as retail games write them. */
class GameFilterTest {
    private static final Map<String, String> SERVER = Map.of(
            "hostname", "Flyin' High",
            "gametype", "gpm_coop",
            "gamever", "1.5",
            "numplayers", "3",
            "maxplayers", "8",
            "bf2_pure", "1",
            "groupid", "2",
            "mask", "6",
            "openslots", "",
            "3d", "1");

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
        bf2_pure = 1gametype like '%coop%'                      ; true
        bf2_pure = 0gametype like '%coop%'                      ; false
        numplayers > 0gametype like '%cq%'                      ; false
        numplayers != maxplayersgametype like '%coop%'          ; true
        numplayers = maxplayersgametype like '%coop%'           ; false
        gametype like '%coop%'numplayers > 3                    ; false
        numplayers < maxplayers gamever = 1.5and 3d = 1         ; true
        (numplayers = 3)(maxplayers = 9)                        ; false
        hostname like '%flyin' h%'gametype like '%coop%'        ; true
        hostname like '%flyin' l%'gametype like '%coop%'        ; false
        numplayers > 0hostname like 'flyin' high'               ; true
        hostname not like '%a%' ""\\ 2%' and gametype like '%oo%' ; true
        (groupid=2) AND (~)                                     ; true
        (groupid=3) AND (~)                                     ; false
        (groupid=2) AND ()                                      ; true
        and numplayers = 3 and and maxplayers = 8 and           ; true
        numplayers = 4 or                                       ; false
        (groupid=2) AND ((numplayers = 4                        ; false
        numplayers = 3))                                        ; true
        gamever = 1.5f                                          ; true
        gamever = 1.5b                                          ; false
        password = null and gametype != null                    ; true
        gametype = null                                         ; false
        password = 0 and openslots < 1 and mod <> 'x'           ; true
        password = 1                                            ; false
        mod = '' and mod not like 'd%' and mod is null          ; true
        ((14&mask)=mask)AND((1&mask)=0)                         ; true
        (1&mask)=mask                                           ; false
        maxplayers LIKE 8                                       ; true
        country = 'US' and (region & 3) and numplayers > 2      ; true
        country = 'US' and numplayers > 5                       ; false
        """)
    void theseAreUnderstood(String text, boolean matches) {
        ServerFilter filter = ServerFilter.parseFromGame(text, 511);
        assertThat(filter.isPartial()).isFalse();
        assertThat(filter.matches(SERVER::get)).isEqualTo(matches);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
        a = = 1                                                 ; true
        (groupid=2) AND (mapname in ('a', 'b'))                 ; true
        (groupid=3) AND (mapname in ('a', 'b'))                 ; false
        not (len(hostname) > 3) and numplayers = 3              ; true
        $x = 1 and numplayers = 4                               ; false
        numplayers = 4 or $x = 1                                ; true
        (groupid=2) AND (gametype = 'gpm_c                      ; true
        (groupid=3) AND (numplayers >)                          ; false
        """)
    void aClauseThatCannotBeReadCostsOnlyItself(String text, boolean matches) {
        ServerFilter filter = ServerFilter.parseFromGame(text, 511);
        assertThat(filter.isPartial()).isTrue();
        assertThat(filter.matches(SERVER::get)).isEqualTo(matches);
    }

    @Property(seed = "6", tries = 500)
    void noJunkIsRefusedOrUndoesTheClauseBeforeIt(@ForAll("junk") List<String> pieces) {
        String junk = String.join("", pieces);
        ServerFilter filter = ServerFilter.parseFromGame("(groupid=3) AND (" + junk + ")", 511);
        if (!junk.contains(" or ")) {
            assertThat(filter.matches(SERVER::get)).isFalse();
        }
    }

    @Provide
    Arbitrary<List<String>> junk() {
        return Arbitraries.of(
                        "(;(((((((((;);';\";[;];~;=;<;!;&;-; and ; or ; not ; like ; is ;null;1;mask;f; ".split(";"))
                .list()
                .ofMaxSize(40);
    }
}
