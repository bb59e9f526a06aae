package dev.rejoin.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.ChildProcess;
import dev.rejoin.cli.Jars;
import dev.rejoin.cli.Rejoin;
import dev.rejoin.contracts.api.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The benchmark, far too small and short for its figures to mean anything. */
class BenchIT {
    private static final List<String> LOADS = List.of(
            "profile",
            "friends",
            "board",
            "position",
            "result",
            "chat",
            "servers",
            "master",
            "stun",
            "relay",
            "evening");

    @TempDir
    Path folder;

    @Test
    void everyLoadRunsWithoutAnErrorAndNothingIsLeftBehind() {
        List<String> arguments = new ArrayList<>(List.of("bench", "--json", "--scale", "0.02", "--seconds", "1"));
        arguments.addAll(LOADS);
        List<String> command = new ArrayList<>(Jars.rejoin(arguments.toArray(String[]::new)));
        command.add(1, "-Djava.io.tmpdir=" + folder);
        String output;
        try (ChildProcess bench = new ChildProcess(
                folder, Map.of("REJOIN_DB_URL", "jdbc:postgresql://127.0.0.1:1/not-for-the-benchmark"), command)) {
            output = bench.expectExit(0);
        }

        List<JsonNode> figures = Json.read(output.substring(output.indexOf("{\"version\"")), JsonNode.class)
                .get("figures")
                .valueStream()
                .toList();
        assertThat(figures).extracting(figure -> figure.get("work").asString()).containsAll(LOADS);
        assertThat(figures).allSatisfy(figure -> {
            assertThat(figure.get("errors").asInt()).isZero();
            assertThat(figure.get("p99Ms").asDouble())
                    .isGreaterThanOrEqualTo(figure.get("p50Ms").asDouble());
            assertThat(figure.get("memoryMb").asInt()).isGreaterThan(100);
        });
        assertThat(figures)
                .anySatisfy(figure ->
                        assertThat(figure.path("perCpuSecond").asLong(0)).isPositive());
        assertThat(folder).isDirectoryNotContaining("glob:**/rejoin-bench-*");
    }

    @Test
    void anEveningNeedsNoWorkBeforeItAndHasNoErrorsUnderFloodsOnEveryPort() {
        List<String> command = Jars.rejoin("bench", "evening", "flood", "--scale", "0.01", "--seconds", "1");
        try (ChildProcess bench = new ChildProcess(folder, Map.of(), command)) {
            assertThat(bench.expectExit(0)).containsPattern("evening +6\\.").contains("flood-junk", "flood-after");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--scale=2, from 0.01 to 1",
        "--scale=NaN, from 0.01 to 1",
        "--pace=0, from 0.01 to 10",
        "--seconds=0, from 1 to 60",
        "dance, evening"
    })
    void aWrongArgumentIsNamed(String argument, String advice) {
        StringWriter errors = new StringWriter();
        assertThat(Rejoin.commandLine().setErr(new PrintWriter(errors)).execute("bench", argument))
                .isEqualTo(2);
        assertThat(errors.toString()).containsIgnoringCase(advice);
    }
}
