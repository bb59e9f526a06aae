package dev.rejoin.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.rejoin.contracts.internal.ServiceAddresses;
import dev.rejoin.contracts.match.MatchClientConfiguration;
import dev.rejoin.contracts.match.RatingCache;
import dev.rejoin.platform.net.Datagram;
import dev.rejoin.platform.net.EventLoops;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.platform.net.TcpConnection;
import dev.rejoin.platform.net.UdpPort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.RestController;

class ArchitectureTest {
    private static final List<String> APPS = List.of("gateway", "motd", "profile", "lobby", "natneg", "match");
    private static final List<String> SERVICES = APPS.subList(1, APPS.size());
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.rejoin");

    @Test
    void anApplicationKnowsOnlyTheLibraries() {
        for (String app : APPS) {
            String[] others = packages(
                    Stream.concat(APPS.stream().filter(other -> !other.equals(app)), Stream.of("cli", "client")));
            noClasses()
                    .that()
                    .resideInAPackage("dev.rejoin." + app + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(others)
                    .check(CODE);
        }
    }

    @Test
    void thePlatformKnowsNoApplication() {
        noClasses()
                .that()
                .resideInAPackage("dev.rejoin.platform..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(APPS.stream()))
                .check(CODE);
    }

    @Test
    void theWireAndTheClientNeedNoSpring() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.rejoin.wire..", "dev.rejoin.client..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "dev.rejoin.platform..", "dev.rejoin.contracts..")
                .check(CODE);
    }

    @Test
    void matchServiceCallsNobody() {
        noClasses()
                .that()
                .resideInAPackage("dev.rejoin.match..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ServiceAddresses.class, MatchClientConfiguration.class, RatingCache.class)
                .check(CODE);
    }

    @Test
    void aFeatureKnowsNoProtocolAndNoAdapter() {
        noClasses()
                .that()
                .resideInAnyPackage(SERVICES.stream()
                        .map(service -> "dev.rejoin." + service + ".*..")
                        .toArray(String[]::new))
                .and()
                .resideOutsideOfPackage("..adapter..")
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "dev.rejoin.*.adapter..",
                                "dev.rejoin.wire..",
                                "io.netty..",
                                "jakarta.servlet..",
                                "org.springframework.boot.actuate..",
                                "org.springframework.http..",
                                "org.springframework.web..")
                        // How a call to another service fails.
                        .and(resideOutsideOfPackage("org.springframework.web.client.."))
                        .or(belongToAnyOf(
                                SocketListeners.class,
                                TcpConnection.class,
                                UdpPort.class,
                                Datagram.class,
                                EventLoops.class)))
                .check(CODE);
    }

    @Test
    void theContractsKnowNoPlumbing() {
        noClasses()
                .that()
                .resideInAPackage("dev.rejoin.contracts..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.rejoin.platform..", "dev.rejoin.wire..", "java.sql..", "io.lettuce..")
                .check(CODE);
    }

    @Test
    void thePlatformHasNoWordOfOldProtocolsOrRatings() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("../libs/platform/src/main"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file))
                        .as(file.toString())
                        .doesNotContainPattern("(?i)gamespy|gamename|quake|mvdsv|\\brating");
            }
        }
    }

    /** More say that a concept is missing. */
    @Test
    void noBeanHasEightCollaborators() {
        Stream<JavaClass> scanned = CODE.stream().filter(type -> type.isMetaAnnotatedWith(Component.class));
        Stream<JavaClass> imported = CODE.stream()
                .filter(type -> type.isAnnotatedWith(Import.class))
                .flatMap(
                        type -> Stream.of(type.getAnnotationOfType(Import.class).value()))
                .filter(CODE::contain)
                .map(CODE::get);
        Stream<JavaCodeUnit> factories = Stream.concat(
                Stream.concat(scanned, imported).flatMap(type -> type.getConstructors().stream()),
                CODE.stream()
                        .flatMap(type -> type.getMethods().stream())
                        .filter(method -> method.isAnnotatedWith(Bean.class)));
        assertThat(factories
                        .filter(factory -> factory.getParameters().size() >= 8)
                        .map(JavaCodeUnit::getFullName))
                .isEmpty();
    }

    @Test
    void controllersLeaveStorageToTheRules() {
        classes()
                .that()
                .areAnnotatedWith(RestController.class)
                .should()
                .onlyDependOnClassesThat()
                .resideOutsideOfPackages("org.springframework.jdbc..", "jakarta.persistence..", "java.sql..")
                .check(CODE);
    }

    @Test
    void theFeaturesOfAModuleHaveNoCycles() {
        slices().matching("dev.rejoin.(*).(*)..").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void everyPackageIsCheckedForNulls() {
        assertThat(CODE.stream()
                        .map(JavaClass::getPackage)
                        .distinct()
                        .filter(found -> !found.isAnnotatedWith(NullMarked.class))
                        .map(found -> found.getName()))
                .isEmpty();
    }

    @Test
    void noServiceNamesAGameOrAnotherServicesTables() throws IOException {
        for (String app : APPS) {
            String foreign = APPS.stream().filter(other -> !other.equals(app)).collect(Collectors.joining("|"));
            try (Stream<Path> files =
                    Files.walk(Path.of("..", app.equals("gateway") ? app : app + "-service", "src", "main"))) {
                for (Path file : files.filter(path -> path.toString().matches(".*\\.(java|sql)"))
                        .toList()) {
                    assertThat(Files.readString(file))
                            .as(file.toString())
                            .doesNotContainPattern("\"thug[12]\"|(?<!JsonProperty\\()\"quakeworld\"")
                            .doesNotContainPattern("\\b(FROM|JOIN|INTO|UPDATE) +(" + foreign + ")\\.");
                }
            }
        }
    }

    private static String[] packages(Stream<String> modules) {
        return modules.map(module -> "dev.rejoin." + module + "..").toArray(String[]::new);
    }
}
