package dev.rejoin.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.Child;
import dev.rejoin.wire.gamespy.ByteWriter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs Jazzer in a JVM of its own: a short pass from a fixed seed, or with {@code -Dfuzz.seconds} a long one. */
class FuzzTest {
    private static final int SHORT_RUNS = 30_000;
    private static final int SECONDS = Integer.getInteger("fuzz.seconds", 0);
    private static final String ONLY = System.getProperty(Fuzzer.ONLY);

    /** Above every limit of a datagram, a line or a request line. */
    private static final int LONGEST_INPUT = 9000;

    private static final String PRODUCT = "dev.rejoin.**";
    private static final String HARNESS = Fuzzer.TARGETS.stream()
            .map(target -> target.check().getClass().getNestHost().getName())
            .distinct()
            .collect(Collectors.joining(File.pathSeparator, "dev.rejoin.cli.fuzz.**" + File.pathSeparator, ""));

    /** They look for what no parser here does, and each makes every class slower to load. */
    private static final String SANITIZERS = Stream.of(
                    ("BigDecimal ClojureLangHooks Deserialization ExpressionLanguageInjection FilePathTraversal LdapInjection"
                                    + " NamingContextLookup OsCommandInjection ReflectiveCall RegexInjection RegexRoadblocks ScriptEngineInjection"
                                    + " ServerSideRequestForgery SqlInjection TemplateInjection UnsafeSanitizer XPathInjection XmlParserSsrfGuidance")
                            .split(" "))
            .map(name -> "com.code_intelligence.jazzer.sanitizers." + name)
            .collect(Collectors.joining(File.pathSeparator));

    @TempDir
    Path folder;

    @Test
    @Timeout(value = 30, unit = TimeUnit.DAYS)
    void noInputBreaksAParser() throws IOException {
        assertThat(Fuzzer.TARGETS).as("the targets named %s", ONLY).isNotEmpty();
        Path kept = Files.createDirectories(Path.of("target", "fuzz").toAbsolutePath());
        List<String> command = jazzer();
        command.add("-artifact_prefix=" + kept + File.separator);
        command.add("--reproducer_path=" + folder);
        command.add("-seed_inputs=@" + seeds());
        if (SECONDS == 0) {
            command.addAll(List.of("-seed=1", "-runs=" + SHORT_RUNS));
            command.add(1, "-XX:TieredStopAtLevel=1");
        } else {
            command.addAll(List.of("-max_total_time=" + SECONDS, "--keep_going=100"));
            // An input is worth something only to the same targets, so each choice has its own folder.
            command.add(Files.createDirectories(kept.resolve(ONLY == null ? "all" : ONLY.replaceAll("[^\\w-]", "_")))
                    .toString());
        }

        try (Child jazzer = new Child(folder, Map.of(), command)) {
            jazzer.awaitEnd(Duration.ofSeconds(SECONDS).plusMinutes(4));
            assertThat(jazzer.output().replaceAll("(?m)^INFO: .*\\R", "")).doesNotContain("== Java Exception");
            List<String> tally = jazzer.expectExit(0)
                    .lines()
                    .filter(line -> line.startsWith("target "))
                    .toList();
            tally.forEach(System.out::println);
            assertThat(tally).hasSameSizeAs(Fuzzer.TARGETS).noneMatch(line -> line.endsWith(" 0 accepted"));
        }
    }

    private List<String> jazzer() throws IOException {
        Path empty = Files.createFile(folder.resolve("empty"));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-XX:-OmitStackTraceInFastThrow",
                "-XX:+EnableDynamicAgentLoading",
                "-Djdk.attach.allowAttachSelf=true",
                "-Djava.io.tmpdir=" + folder,
                // Whatever a parser makes of an input, no name server hears of it.
                "-Djdk.net.hosts.file=" + empty,
                "-Djava.util.logging.config.file=" + empty,
                // Jazzer starts by reading every class on the class path, which takes ten seconds with the libraries on
                // it.
                "-Xbootclasspath/a:" + classPath(true),
                "-cp",
                classPath(false),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Fuzzer.class.getName(),
                "--instrumentation_includes=" + PRODUCT,
                "--instrumentation_excludes=" + HARNESS,
                "--custom_hook_includes=" + PRODUCT,
                "--custom_hook_excludes=" + HARNESS,
                "--disabled_hooks=" + SANITIZERS,
                "--trace=cmp" + File.pathSeparator + "cov",
                "--mutator_framework=false",
                "-max_len=" + LONGEST_INPUT,
                "-len_control=20",
                "-mutate_depth=3",
                "-timeout=60",
                "-reload=0",
                "-verbosity=0"));
        if (ONLY != null) {
            command.add(1, "-D" + Fuzzer.ONLY + "=" + ONLY);
        }
        return command;
    }

    private static String classPath(boolean libraries) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> libraries == Path.of(entry).toFile().getName().matches("(?!jazzer|rejoin).*\\.jar"))
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** A file that lists them, as a folder would be read in an order of its own. */
    private Path seeds() throws IOException {
        List<String> names = new ArrayList<>();
        for (int target = 0; target < Fuzzer.TARGETS.size(); target++) {
            for (byte[] seed : Fuzzer.TARGETS.get(target).seeds()) {
                String name = "seed" + names.size();
                Files.write(
                        folder.resolve(name),
                        new ByteWriter().u8(target).bytes(seed).toBytes());
                names.add(name);
            }
        }
        return Files.writeString(folder.resolve("seeds"), String.join(",", names));
    }
}
