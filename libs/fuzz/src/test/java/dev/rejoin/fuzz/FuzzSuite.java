package dev.rejoin.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * A module's test extends this, to run the targets of all its classes named {@code *Fuzz} in a JVM of their own: a short
 * pass from a fixed seed, or with {@code -Dfuzz.seconds} a long one under Jazzer.
 */
public abstract class FuzzSuite {
    private static final int SECONDS = Integer.getInteger("fuzz.seconds", 0);
    private static final int SPARE_SECONDS = 240;
    private static final String ONLY = System.getProperty(Target.ONLY);

    @TempDir
    Path folder;

    /** Jazzer is guided by coverage, but needs some four seconds to start, which not every module can have. */
    protected boolean shortPassUsesJazzer() {
        return false;
    }

    @Test
    @Timeout(value = 30, unit = TimeUnit.DAYS)
    void noInputBreaksAParser() throws IOException, InterruptedException {
        List<String> classes = fuzzClasses();
        List<Target> targets = Target.declaredIn(classes);
        assertThat(targets).as("the targets named %s", ONLY).isNotEmpty();
        Path kept = Files.createDirectories(Path.of("target", "fuzz").toAbsolutePath());
        List<String> command = java(classes);
        if (SECONDS == 0 && !shortPassUsesJazzer()) {
            command.addAll(List.of("-cp", System.getProperty("java.class.path"), Fuzzer.class.getName()));
        } else {
            command.addAll(JazzerArguments.of(classes, targets, folder));
            command.add("-artifact_prefix=" + kept + File.separator);
            // An input is worth something only to the same targets, so each choice has its own folder.
            Path corpus = Files.createDirectories(kept.resolve(ONLY == null ? "all" : ONLY.replaceAll("[^\\w-]", "_")));
            command.addAll(
                    SECONDS == 0
                            ? List.of("-seed=1", "-runs=" + Fuzzer.SHORT_RUNS_PER_TARGET * targets.size())
                            : List.of("-max_total_time=" + SECONDS, "--keep_going=100", corpus.toString()));
        }

        List<String> tally =
                run(command).lines().filter(line -> line.startsWith("target ")).toList();
        tally.forEach(System.out::println);
        assertThat(tally).hasSameSizeAs(targets).noneMatch(line -> line.endsWith(" 0 accepted"));
    }

    private List<String> fuzzClasses() throws IOException {
        Path root = Path.of("target", "test-classes");
        try (Stream<Path> files = Files.walk(root)) {
            return files.map(file -> root.relativize(file).toString())
                    .filter(name -> name.endsWith("Fuzz.class"))
                    .map(name -> name.replace(".class", "").replace(File.separatorChar, '.'))
                    .sorted()
                    .toList();
        }
    }

    private List<String> java(List<String> classes) throws IOException {
        Path empty = Files.createFile(folder.resolve("empty"));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-XX:-OmitStackTraceInFastThrow",
                "-D" + Fuzzer.CLASSES + "=" + String.join(",", classes),
                "-Djava.io.tmpdir=" + folder,
                // Whatever a parser makes of an input, no name server hears of it.
                "-Djdk.net.hosts.file=" + empty,
                "-Djava.util.logging.config.file=" + empty));
        if (SECONDS == 0) {
            command.add("-XX:TieredStopAtLevel=1");
        }
        if (ONLY != null) {
            command.add("-D" + Target.ONLY + "=" + ONLY);
        }
        return command;
    }

    /** Gives what the fuzzer printed, unless it found something. */
    private String run(List<String> command) throws IOException, InterruptedException {
        Path log = Path.of("target", "fuzz", "output.log");
        Process fuzzer = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(fuzzer.waitFor(SECONDS + SPARE_SECONDS, TimeUnit.SECONDS))
                    .as("the fuzzer has ended")
                    .isTrue();
            String output = new String(Files.readAllBytes(log), UTF_8).replaceAll("(?m)^INFO: .*\\R", "");
            assertThat(output).doesNotContain("== Java Exception");
            assertThat(fuzzer.exitValue()).as(output).isZero();
            return output;
        } finally {
            fuzzer.destroyForcibly();
        }
    }
}
