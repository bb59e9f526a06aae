package dev.rejoin.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the outside programs that some tests need. */
public final class Programs {
    private Programs() {}

    /** Skips the test if the program is absent, except under {@code CI=true}, where that is a failure. */
    public static Path require(String name, String... alsoIn) {
        Optional<Path> found = Stream.concat(
                        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1)), Stream.of(alsoIn))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        assume(found.isPresent(), name + " is not installed");
        return found.orElseThrow();
    }

    public static void assume(boolean holds, String otherwise) {
        if ("true".equals(System.getenv("CI"))) {
            assertThat(holds).as(otherwise).isTrue();
        }
        assumeTrue(holds, otherwise);
    }
}
