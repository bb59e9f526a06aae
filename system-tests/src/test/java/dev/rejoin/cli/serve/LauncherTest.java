package dev.rejoin.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.ChildProcess;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the launcher and real JVMs in a checkout whose jar holds only {@link Probe}. */
class LauncherTest {
    private static final String SHOW_LOADING = "-Xlog:class+load";
    /** The archive that comes with the JDK lacks this class. */
    private static final String FROM_ARCHIVE = ManagementFactory.class.getName() + " source: shared objects file";

    @TempDir
    Path folder;

    private Path home;
    private Path jar;

    static final class Probe {
        private Probe() {}

        public static void main(String[] arguments) {
            if (arguments[0].equals("demo")
                    && (System.getenv("REJOIN_BIND") != null || Files.exists(Path.of("broken")))) {
                System.exit(1);
            }
            System.out.println("launcher " + System.getenv("REJOIN_LAUNCHER"));
            ManagementFactory.getGarbageCollectorMXBeans()
                    .forEach(collector -> System.out.println(collector.getName()));
        }
    }

    @BeforeEach
    void makeCheckout() throws IOException {
        home = folder.toRealPath().resolve("my checkout");
        jar = Files.createDirectories(home.resolve("cli/target/unpacked")).resolve("rejoin.jar");
        Files.createDirectory(home.resolve("deploy"));
        for (String file : List.of("rejoin", "deploy/jvm.options")) {
            Files.copy(Path.of("..", file), home.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
        }
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, Probe.class.getName());
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            String name = Probe.class.getName().replace('.', '/') + ".class";
            out.putNextEntry(new JarEntry(name));
            try (InputStream code = Probe.class.getResourceAsStream("/" + name)) {
                code.transferTo(out);
            }
        }
        Files.createFile(home.resolve("cli/target/rejoin.built"));
    }

    @Test
    void aBuildIsArchivedOnceAndOnlyAFittingStartUsesThat() throws IOException {
        assertThat(launch(SHOW_LOADING, "serve"))
                .contains("Archiving", FROM_ARCHIVE, "G1", "launcher " + home.resolve("rejoin"));
        assertThat(filesEndingIn(".jsa")).isOne();

        assertThat(launch(SHOW_LOADING, "serve")).contains(FROM_ARCHIVE).doesNotContain("Archiving");
        assertThat(launch("-XX:+UseZGC -Xmx256m", "serve")).contains("ZGC").doesNotContain("G1", "[error", "[warning");

        Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
        assertThat(launch(SHOW_LOADING, "serve", "--help")).doesNotContain(FROM_ARCHIVE, "Archiving");
        assertThat(launch(SHOW_LOADING, "serve")).contains("Archiving", FROM_ARCHIVE);
    }

    @Test
    void aTrainingRunThatFailsIsNotRepeated() throws IOException {
        Files.createFile(folder.resolve("broken"));
        assertThat(launch("", "serve")).contains("Going on without an archive", "G1");
        assertThat(launch("", "serve")).contains("G1").doesNotContain("Archiving");
        assertThat(filesEndingIn(".jsa")).isZero();
    }

    private String launch(String javaOptions, String... arguments) {
        return new ChildProcess(
                        folder,
                        Map.of(
                                "JAVA_HOME",
                                System.getProperty("java.home"),
                                "JAVA_OPTS",
                                javaOptions,
                                "REJOIN_BIND",
                                "192.0.2.1"),
                        Stream.concat(Stream.of(home.resolve("rejoin").toString()), Stream.of(arguments))
                                .toList())
                .expectExit(0);
    }

    private long filesEndingIn(String suffix) throws IOException {
        try (Stream<Path> files = Files.list(jar.getParent())) {
            return files.filter(file -> file.toString().endsWith(suffix)).count();
        }
    }
}
