package dev.rejoin.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.platform.backplane.RedisProperties;
import dev.rejoin.platform.db.DatabaseProperties;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class VerbatimSettingsTest {
    @Configuration(proxyBeanMethods = false)
    @EnableConfigurationProperties({DatabaseProperties.class, PlatformProperties.class, RedisProperties.class})
    @Import(VerbatimSettings.class)
    static class Application {}

    @ConfigurationProperties("sample")
    record OneSetting(@DefaultValue("none") String sealingKeys) {}

    @ParameterizedTest
    @ValueSource(strings = {"p${x}w", "p${x:y}w", "p\\${x}w", "p${user.name}w", "p${rejoin.db.password}w"})
    void aSecretIsNeitherTakenForAPlaceholderNorPrinted(String secret) {
        try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
            context.setEnvironment(variables(
                    Map.of("REJOIN_DB_PASSWORD", secret, "REJOIN_SECRET", secret, "REJOIN_REDIS_URL", secret)));
            context.register(Application.class);
            context.refresh();
            DatabaseProperties database = context.getBean(DatabaseProperties.class);
            PlatformProperties platform = context.getBean(PlatformProperties.class);
            RedisProperties redis = context.getBean(RedisProperties.class);

            assertThat(List.of(database.password(), platform.secret(), redis.url()))
                    .containsOnly(secret);
            assertThat(database.username()).isNull();
            assertThat(List.of(database, platform, redis).toString()).doesNotContain(secret);
        }
    }

    @Test
    void aVariableHasUnderscoresForHyphens() {
        assertThat(VerbatimSettings.bind(variables(Map.of("SAMPLE_SEALING_KEYS", "a,b")), OneSetting.class))
                .isEqualTo(new OneSetting("a,b"));
    }

    @Test
    void aScriptsOwnVariableIsNoSetting() {
        assertThat(VerbatimSettings.bind(variables(Map.of("SAMPLE", "./sample")), OneSetting.class))
                .isEqualTo(new OneSetting("none"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"many", "", "99999999999"})
    void aWrongNumberGetsOneLine(String value) {
        assertThatThrownBy(() -> VerbatimSettings.bind(
                        variables(Map.of("REJOIN_DB_CONNECTIONS", value)), DatabaseProperties.class))
                .satisfies(failure -> assertThat(WrongSettingAnalyzer.in(failure))
                        .contains("rejoin.db.connections must be a whole number, not '" + value + "'."));
    }

    private static StandardEnvironment variables(Map<String, Object> variables) {
        StandardEnvironment environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .addFirst(new SystemEnvironmentPropertySource("test-systemEnvironment", variables));
        return environment;
    }
}
