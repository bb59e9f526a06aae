package dev.rejoin.platform.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.rejoin.platform.db.Postgres;
import dev.rejoin.testkit.TestSettings;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class VerbatimTest {
    @ParameterizedTest
    @ValueSource(strings = {"p${x}w", "p${x:y}w", "p\\${x}w"})
    void aPasswordIsNotTakenForAPlaceholder(String password) {
        StandardEnvironment environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .addFirst(new SystemEnvironmentPropertySource("test", Map.of("REJOIN_DB_PASSWORD", password)));
        assertThat(Verbatim.setting(environment, "rejoin.db.password")).isEqualTo(password);
        assertThat(Verbatim.setting(environment, "rejoin.db.absent")).isNull();
        assertThatCode(() -> new Postgres(TestSettings.of(
                        Map.of("rejoin.db.url", "jdbc:postgresql://localhost/a", "rejoin.db.password", password))))
                .doesNotThrowAnyException();
    }
}
