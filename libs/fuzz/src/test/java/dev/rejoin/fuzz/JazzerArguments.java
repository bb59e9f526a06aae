package dev.rejoin.fuzz;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What follows {@code java} and its usual options, to run {@link Fuzzer} under Jazzer. */
final class JazzerArguments {
    private static final String PRODUCT = "dev.rejoin.**";

    /** They look for what no parser here does, and each makes every class slower to load. */
    private static final String SANITIZERS = Stream.of(
                    ("BigDecimal ClojureLangHooks Deserialization ExpressionLanguageInjection FilePathTraversal LdapInjection"
                                    + " NamingContextLookup OsCommandInjection ReflectiveCall RegexInjection RegexRoadblocks ScriptEngineInjection"
                                    + " ServerSideRequestForgery SqlInjection TemplateInjection UnsafeSanitizer XPathInjection XmlParserSsrfGuidance")
                            .split(" "))
            .map(name -> "com.code_intelligence.jazzer.sanitizers." + name)
            .collect(Collectors.joining(File.pathSeparator));

    private JazzerArguments() {}

    /** @param folder where Jazzer is to run */
    static List<String> of(List<String> classes, List<Target> targets, Path folder) throws IOException {
        String harness = String.join(
                File.pathSeparator,
                "dev.rejoin.fuzz.**",
                "dev.rejoin.testkit.**",
                String.join(File.pathSeparator, classes));
        return List.of(
                "-XX:+EnableDynamicAgentLoading",
                "-Djdk.attach.allowAttachSelf=true",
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
                "-max_len=" + Fuzzer.LONGEST_INPUT,
                "-len_control=20",
                "-mutate_depth=3",
                "-timeout=60",
                "-reload=0",
                "-verbosity=0",
                "--reproducer_path=" + folder,
                "-seed_inputs=@" + seeds(targets, folder));
    }

    private static String classPath(boolean libraries) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> libraries == Path.of(entry).toFile().getName().matches("(?!jazzer|rejoin).*\\.jar"))
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** A file that lists them, as a folder would be read in an order of its own. */
    private static Path seeds(List<Target> targets, Path folder) throws IOException {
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
