package dev.rejoin.testkit;

import dev.rejoin.platform.VerbatimSettings;
import java.util.Map;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** Settings for a class under test, without an application around it. */
public final class TestSettings {
    private TestSettings() {}

    public static Environment of(Map<String, Object> settings) {
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("test", settings));
        return environment;
    }

    public static <T> T bind(Class<T> type, Map<String, Object> settings) {
        return VerbatimSettings.bind(of(settings), type);
    }
}
