package dev.rejoin.platform.backplane;

import static org.awaitility.Awaitility.await;

import dev.rejoin.testkit.MailboxesContract;
import dev.rejoin.testkit.RecordsContract;
import dev.rejoin.testkit.TestRedis;
import dev.rejoin.testkit.TestSettings;
import dev.rejoin.testkit.TopicsContract;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

class RedisBackplaneTest {
    private static TestRedis redis;
    private static RedisBackplane backplane;

    @BeforeAll
    static void start(@TempDir Path folder) {
        redis = new TestRedis(folder).start();
        backplane = new RedisBackplane(
                new RedisSettings(TestSettings.bind(RedisProperties.class, Map.of("rejoin.redis.url", redis.url()))),
                new SimpleMeterRegistry());
    }

    @AfterAll
    static void stop() {
        if (backplane != null) {
            backplane.close();
            redis.close();
        }
    }

    private static void restart() {
        redis.close();
        redis.start();
        await().ignoreExceptions().untilAsserted(() -> backplane.ping().join());
    }

    @Nested
    class ItsRecords extends RecordsContract {
        @Override
        protected Backplane backplane() {
            return backplane;
        }

        @Override
        protected void loseEverything() {
            restart();
        }
    }

    @Nested
    class ItsMailboxes extends MailboxesContract {
        @Override
        protected Backplane backplane() {
            return backplane;
        }

        @Override
        protected void loseEverything() {
            restart();
        }
    }

    @Nested
    class ItsTopics extends TopicsContract {
        @Override
        protected Backplane backplane() {
            return backplane;
        }

        @Override
        protected void loseEverything() {
            restart();
        }
    }
}
