package dev.rejoin.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.rejoin.testkit.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

class SharedLoggingTest {
    @Test
    void aLaterApplicationDoesNotResetTheLoggingOfThoseThatRun(@TempDir Path data) throws IOException {
        Logger logger = (Logger) LoggerFactory.getLogger(SharedLoggingTest.class);
        ListAppender<ILoggingEvent> appender = new ListAppender<>();
        Map<String, String> settings = new HashMap<>();
        TestPostgres.settings().forEach((name, value) -> settings.put(name, value.toString()));
        Files.createDirectory(data.resolve("games"));

        try (ServeInstance instance = new ServeInstance(ServeOptions.onFreePorts(data, settings))) {
            instance.start(step -> {
                if (step.equals("Starting lobby-service")) {
                    logger.addAppender(appender);
                }
            });
            assertThat(logger.isAttached(appender)).isTrue();
        }
    }
}
