package dev.rejoin.platform.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.testkit.ManualTime;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.scheduling.annotation.Scheduled;

class SchedulingTest {
    private final ManualTime time = new ManualTime();
    private int runs;

    final class SlowToStop implements SmartLifecycle {
        @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
        void count() {
            runs++;
        }

        @Override
        public void start() {}

        @Override
        public void stop() {
            time.advanceSeconds(10);
        }

        @Override
        public boolean isRunning() {
            return true;
        }

        @Override
        public int getPhase() {
            return 2;
        }
    }

    @Test
    void tasksGoOnWhileAnApplicationDrainsAndEndWithIt() {
        try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
            context.register(SchedulingConfiguration.class);
            context.getBeanFactory().registerSingleton("time", time);
            context.registerBean(SlowToStop.class, SlowToStop::new);
            context.refresh();
            time.advanceSeconds(3);
            assertThat(runs).isEqualTo(3);
        }
        time.advanceSeconds(100);
        assertThat(runs).isEqualTo(13);
    }
}
