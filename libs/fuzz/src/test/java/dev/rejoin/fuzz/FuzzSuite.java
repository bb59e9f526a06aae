package dev.rejoin.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * A module's test extends this, to run the targets of all its classes named {@code *Fuzz}. Jazzer runs in a JVM of its
 * own: a short pass from a fixed seed, or with {@code -Dfuzz.seconds} a long one.
 */
public abstract class FuzzSuite {
    private static final int SHORT_RUNS_PER_TARGET = 500;
    private static final int SPARE_SECONDS = 240;
    private static final int SECONDS = Integer.getInteger("fuzz.seconds", 0);
    private static final String ONLY = System.getProperty(Target.ONLY);

    /** Above every limit of a datagram, a line or a request line. */
    private static final int LONGEST_INPUT = 9000;

    private static final String PRODUCT = "dev.rejoin.**";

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
    void noInputBreaksAParser() throws IOException, InterruptedException {
        List<String> classes = fuzzClasses();
        List<Target> targets = Target.declaredIn(classes);
        assertThat(targets).as("the targets named %s", ONLY).isNotEmpty();
        Path kept = Files.createDirectories(Path.of("target", "fuzz").toAbsolutePath());
        List<String> command = jazzer(classes);
        command.add("-artifact_prefix=" + kept + File.separator);
        command.add("--reproducer_path=" + folder);
        command.add("-seed_inputs=@" + seeds(targets));
        if (SECONDS == 0) {
            command.addAll(List.of("-seed=1", "-runs=" + SHORT_RUNS_PER_TARGET * targets.size()));
            command.add(1, "-XX:TieredStopAtLevel=1");
        } else {
            command.addAll(List.of("-max_total_time=" + SECONDS, "--keep_going=100"));
            // An input is worth something only to the same targets, so each choice has its own folder.
            command.add(Files.createDirectories(kept.resolve(ONLY == null ? "all" : ONLY.replaceAll("[^\\w-]", "_")))
                    .toString());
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

    /** Gives what Jazzer printed, unless it found something. */
    private String run(List<String> command) throws IOException, InterruptedException {
        Path log = Path.of("target", "fuzz", "output.log");
        Process jazzer = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(jazzer.waitFor(SECONDS + SPARE_SECONDS, TimeUnit.SECONDS))
                    .as("Jazzer has ended")
                    .isTrue();
            String output = new String(Files.readAllBytes(log), UTF_8).replaceAll("(?m)^INFO: .*\\R", "");
            assertThat(output).doesNotContain("== Java Exception");
            assertThat(jazzer.exitValue()).as(output).isZero();
            return output;
        } finally {
            jazzer.destroyForcibly();
        }
    }

    private List<String> jazzer(List<String> classes) throws IOException {
        String harness = String.join(
                File.pathSeparator,
                "dev.rejoin.fuzz.**",
                "dev.rejoin.testkit.**",
                String.join(File.pathSeparator, classes));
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
                "-D" + Fuzzer.CLASSES + "=" + String.join(",", classes),
                "-Djava.io.tmpdir=" + folder,
                // Whatever a parser makes of an input, no name server hears of it.
                "-Djdk.net.hosts.file=" + empty,
                "-Djava.util.logging.config.file=" + empty,
                // Jazzer starts by reading every class on the class path, which is slow with the libraries on it.
                "-Xbootclasspath/a:" + classPath(true),
                "-cp",
                classPath(false),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Fuzzer.class.getName(),
                "--instrumentation_includes=" + PRODUCT,
                "--instrumentation_excludes=" + harness,
                "--custom_hook_includes=" + PRODUCT,
                "--custom_hook_excludes=" + harness,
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
            command.add(1, "-D" + Target.ONLY + "=" + ONLY);
        }
        return command;
    }

    private static String classPath(boolean libraries) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> libraries == Path.of(entry).toFile().getName().matches("(?!jazzer|rejoin).*\\.jar"))
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** A file that lists them, as a folder would be read in an order of its own. */
    private Path seeds(List<Target> targets) throws IOException {
        List<String> names = new ArrayList<>();
        for (int target = 0; target < targets.size(); target++) {
            for (byte[] seed : targets.get(target).seeds()) {
                String name = "seed" + names.size();
                Files.write(
                        folder.resolve(name),
                        ByteBuffer.allocate(1 + seed.length)
                                .put((byte) target)
                                .put(seed)
                                .array());
                names.add(name);
            }
        }
        return Files.writeString(folder.resolve("seeds"), String.join(",", names));
    }
}
