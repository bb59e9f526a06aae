package dev.rejoin.cli.nat;

import dev.rejoin.cli.ChildProcess;
import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.testkit.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The program of examples/c, built with its own Makefile. */
final class CExample {
    private static final Path PROGRAM = Path.of("target", "c-example").toAbsolutePath();

    private CExample() {}

    /** @param prefix what to run it under */
    static ChildProcess start(List<String> prefix, String url, int profile, String server) {
        Stream.of("make", "cc", "curl-config").forEach(Programs::require);
        try (ChildProcess make =
                new ChildProcess(Path.of("../examples/c"), Map.of(), List.of("make", "OUT=" + PROGRAM))) {
            make.expectExit(0);
        }
        return new ChildProcess(
                Path.of("."),
                Map.of("REJOIN_PASSWORD", HttpPlayer.PASSWORD),
                Stream.concat(prefix.stream(), Stream.of(PROGRAM.toString(), url, Integer.toString(profile), server))
                        .toList());
    }
}
