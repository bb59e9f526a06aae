package dev.rejoin.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.Deployment;
import dev.rejoin.testkit.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartFailuresTest {
    @TempDir
    Path data;

    @Test
    void eachMistakeGetsOneLine() throws IOException {
        serve("--set", "rejoin.limits.chat-lenght=1").expectFailure("no setting 'rejoin.limits.chat-lenght'");
        serve("--games", data.resolve("none").toString()).expectFailure("--games");
        serve("--db", "postgres://localhost").expectFailure("must be a JDBC URL");
        serve("--db", TestPostgres.url().replaceFirst("/\\w+\\?", "/absent?"))
                .expectFailure("Cannot connect to PostgreSQL", "absent");
        serve("--db", TestPostgres.url(), "--set", "rejoin.limits.chat-length=0")
                .expectFailure("rejoin.limits.chat-length must be");
        Deployment.run(
                        "serve",
                        "--data",
                        Files.writeString(data.resolve("file"), "").toString())
                .expectFailure("--data", "is in the way");
        assertThat(serve("--bind", "example.org").err()).startsWith("--bind must be an IP address");
    }

    @Test
    void aDollarAndBracesAreNoPlaceholder() {
        serve("--db", TestPostgres.url().replaceFirst("/\\w+\\?", "/a\\${b}?"))
                .expectFailure("Cannot connect to PostgreSQL", "a${b}");
        serve("--db", TestPostgres.url(), "--set", "rejoin.stun.port=${user.name}")
                .expectFailure("rejoin.stun.port", "${user.name}");
    }

    private Deployment.Outcome serve(String... arguments) {
        return Deployment.run(
                Stream.concat(Stream.of("serve", "--port", "0", "--data", data.toString()), Stream.of(arguments))
                        .toArray(String[]::new));
    }
}
