package dev.rejoin.cli;

import dev.rejoin.contracts.internal.App;
import dev.rejoin.platform.BuildVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The built jars, unpacked once for all tests, since they start a fifth quicker that way. */
public final class Jars {
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final Path REJOIN = Path.of("..", "cli", "target", "rejoin.jar");
    private static final String UNVERIFIED = "-XX:-BytecodeVerificationRemote";
    private static final Map<Path, Path> UNPACKED = new ConcurrentHashMap<>();

    private Jars() {}

    /** The command that runs one application. */
    public static List<String> application(App app, String... arguments) {
        String module = app == App.GATEWAY ? app.id() : app.id() + "-service";
        return command(
                unpacked(Path.of(
                        "..", module, "target", "rejoin-" + module + "-" + BuildVersion.version() + "-exec.jar")),
                "192m",
                arguments);
    }

    public static List<String> rejoin(String... arguments) {
        return command(unpacked(REJOIN), "400m", arguments);
    }

    /** The jar as it is shipped, and with its classes verified as on an operator's JVM, which finds missing libraries. */
    public static List<String> packedRejoin(String... arguments) {
        return command(REJOIN, "400m", arguments).stream()
                .filter(option -> !option.equals(UNVERIFIED))
                .toList();
    }

    private static List<String> command(Path jar, String heap, String... arguments) {
        return Stream.concat(
                        Stream.of(
                                JAVA,
                                "-Xmx" + heap,
                                "-Xmn64m",
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC",
                                "-XX:+UnlockDiagnosticVMOptions",
                                UNVERIFIED,
                                "-XX:+IgnoreUnrecognizedVMOptions",
                                "-XX:+UseTransparentHugePages",
                                "-Xlog:pagesize=off",
                                "-jar",
                                jar.toAbsolutePath().toString()),
                        Stream.of(arguments))
                .toList();
    }

    private static Path unpacked(Path jar) {
        return UNPACKED.computeIfAbsent(jar, unused -> {
            Path folder = Path.of(
                            "target",
                            "unpacked-for-tests",
                            System.getProperty("fork", "fork-1"),
                            jar.getFileName().toString().replace(".jar", ""))
                    .toAbsolutePath();
            new ChildProcess(
                            Path.of("."),
                            Map.of(),
                            List.of(
                                    JAVA,
                                    "-XX:TieredStopAtLevel=1",
                                    "-Djarmode=tools",
                                    "-jar",
                                    jar.toString(),
                                    "extract",
                                    "--force",
                                    "--destination",
                                    folder.toString()))
                    .expectExit(0);
            return folder.resolve(jar.getFileName());
        });
    }
}
