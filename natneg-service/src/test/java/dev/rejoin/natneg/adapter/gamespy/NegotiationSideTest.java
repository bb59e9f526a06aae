package dev.rejoin.natneg.adapter.gamespy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NegotiationSideTest {
    /** A game at port 5000 and 5001, as servers see it. Only "cone" and "symmetric" are seen at three addresses. */
    static NegotiationSide side(int index, String ip, String kind) {
        List<Integer> types = List.of(0, 1, 2, 3);
        return new NegotiationSide(types.stream()
                .map(type -> {
                    int port = switch (kind) {
                        case "open", "kept" -> 5000 + Math.min(type, 1);
                        case "symmetric" -> 7000 + type;
                        default -> 7000 + Math.min(type, 1);
                    };
                    String at = kind.matches("cone|symmetric") ? "127.0.0." + Math.max(type, 1) : "127.0.0.1";
                    return new ReceivedInit(
                            index,
                            type,
                            types,
                            ip + ":" + port,
                            kind.equals("open") ? ip : "10.0.0.1",
                            type < 2 ? 0 : 5000,
                            at);
                })
                .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "cone,192.0.2.2,cone,true",
        "cone,192.0.2.2,symmetric,false",
        "symmetric,192.0.2.2,symmetric,false",
        "open,192.0.2.2,symmetric,true",
        "kept,192.0.2.2,kept,true",
        "kept,192.0.2.2,renumbered,false",
        "open,192.0.2.2,renumbered,true",
        "cone,192.0.2.1,cone,false",
        "open,192.0.2.1,open,true",
        "cone,192.168.0.9,open,false",
        "cone,100.64.0.9,open,false"
    })
    void theInitsShowWhoCanReachWhom(String kind, String otherIp, String otherKind, boolean direct) {
        NegotiationSide one = side(0, "192.0.2.1", kind);
        NegotiationSide other = side(1, otherIp, otherKind);
        assertThat(one.canReach(other)).isEqualTo(other.canReach(one)).isEqualTo(direct);
    }
}
