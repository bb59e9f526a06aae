package dev.rejoin.cli.nat;

import dev.rejoin.cli.Child;
import dev.rejoin.cli.User;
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
    static Child start(List<String> prefix, String url, int profile, String server) {
        Stream.of("make", "cc", "curl-config").forEach(Programs::require);
        try (Child make = new Child(Path.of("../examples/c"), Map.of(), List.of("make", "OUT=" + PROGRAM))) {
            make.expectExit(0);
        }
        return new Child(
                Path.of("."),
                Map.of("REJOIN_PASSWORD", User.PASSWORD),
                Stream.concat(prefix.stream(), Stream.of(PROGRAM.toString(), url, Integer.toString(profile), server))
                        .toList());
    }
}
