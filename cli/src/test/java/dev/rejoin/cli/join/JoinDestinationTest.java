package dev.rejoin.cli.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rejoin.cli.HostileServers;
import dev.rejoin.cli.browse.ServerAddress;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.client.Server;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.*;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class JoinDestinationTest {
    private static final GameProgram COMMAND =
            new GameProgram(List.of("{id}", "+connect", "{address}", "{ip}/{port}", "{id}"));

    @Provide
    Arbitrary<String> hostile() {
        return HostileServers.texts();
    }

    @Property(seed = "5", tries = 300)
    void whatAServerSaysReachesNeitherConsoleNorCommand(@ForAll("hostile") String text) {
        JoinDestination destination = JoinDestination.find("s1", List.of(HostileServers.saying(text, "s1")));

        assertThat(EzQuakePipe.connectCommand(destination.requireAddress())).isEqualTo("connect 127.0.0.1:27500");
        assertThat(COMMAND.words(destination))
                .containsExactly("{id}", "+connect", "127.0.0.1:27500", "127.0.0.1/27500", "s1");
    }

    @Property(seed = "5", tries = 300)
    void anIdIsOnePlainWordOrIsRefused(@ForAll("hostile") String id) {
        JoinDestination destination = JoinDestination.of(HostileServers.saying("Name", id));

        Throwable refusal = catchThrowable(
                () -> assertThat(COMMAND.words(destination).get(4)).matches("\\w[\\w-]*"));
        assertThat(refusal == null || refusal instanceof CommandException)
                .as("%s", refusal)
                .isTrue();
    }

    @Property(seed = "5", tries = 300)
    void anAddressWithAnythingAddedIsNoAddress(@ForAll("hostile") String text) {
        Assume.that(!text.isEmpty());
        assertThat(ServerAddress.parse("127.0.0.1:27500" + text)).isEmpty();
    }

    @Example
    void aNameCannotTakeThePlaceOfAnIdOrAnAddress() {
        List<Server> servers = List.of(
                HostileServers.saying("Arena", "abc1"),
                HostileServers.saying("Arena 2", "def2"),
                HostileServers.saying("abc1", "x3"),
                HostileServers.saying("def", "x4"),
                HostileServers.saying("127.0.0.1:9", "x5"));

        assertThat(Stream.of("abc1", "ab", "arena", "ARENA ", "127.0.0.1:9")
                        .map(wanted -> JoinDestination.find(wanted, servers).id()))
                .containsExactly("abc1", "abc1", "abc1", "def2", null);
        assertThatThrownBy(() -> JoinDestination.find("def", servers))
                .hasMessageContainingAll("2 servers", "def2", "x4");
        assertThatThrownBy(() -> JoinDestination.find("nowhere", servers)).hasMessageContaining("No listed server");
        assertThat(JoinDestination.find("[::1]:27500", servers).requireAddress())
                .hasToString("[::1]:27500");
        assertThat(Stream.of("0.0.0.0:1", "224.0.0.1:1", "127.0.0.1:0", "127.0.0.1:65536", "localhost:1")
                        .flatMap(text -> ServerAddress.parse(text).stream()))
                .isEmpty();
    }
}
