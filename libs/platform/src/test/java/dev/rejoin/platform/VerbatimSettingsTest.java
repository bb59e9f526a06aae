package dev.rejoin.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.rejoin.platform.db.PostgresServer;
import dev.rejoin.testkit.TestSettings;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class VerbatimSettingsTest {
    @ParameterizedTest
    @ValueSource(strings = {"p${x}w", "p${x:y}w", "p\\${x}w"})
    void aPasswordIsNotTakenForAPlaceholder(String password) {
        StandardEnvironment environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .addFirst(new SystemEnvironmentPropertySource("test", Map.of("REJOIN_DB_PASSWORD", password)));
        assertThat(VerbatimSettings.setting(environment, "rejoin.db.password")).isEqualTo(password);
        assertThat(VerbatimSettings.setting(environment, "rejoin.db.absent")).isNull();
        assertThatCode(() -> new PostgresServer(TestSettings.of(
                        Map.of("rejoin.db.url", "jdbc:postgresql://localhost/a", "rejoin.db.password", password))))
                .doesNotThrowAnyException();
    }
}
