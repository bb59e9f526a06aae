package dev.rejoin.platform.time;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.boot.task.ThreadPoolTaskSchedulerCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.SchedulingConfigurer;

/** Boot's task scheduler. Tests supply one whose time they move by hand. */
@Configuration(proxyBeanMethods = false)
@EnableScheduling
@ImportAutoConfiguration(TaskSchedulingAutoConfiguration.class)
@Import(Subscriptions.class)
public class SchedulingConfiguration {
    private static final Logger log = LoggerFactory.getLogger(SchedulingConfiguration.class);

    /** Left to find the scheduler itself, Spring would take the time of a first run from the system's clock. */
    @Bean
    SchedulingConfigurer schedulingConfigurer(TaskScheduler scheduler) {
        return tasks -> tasks.setTaskScheduler(scheduler);
    }

    @Bean
    ThreadPoolTaskSchedulerCustomizer schedulerCustomizer(Subscriptions subscriptions) {
        // In an outage a task fails every second, so a failure is logged again only after a minute without it.
        Cache<String, Boolean> logged = Caffeine.newBuilder()
                .maximumSize(100)
                .expireAfterAccess(Duration.ofMinutes(1))
                .build();
        return scheduler -> {
            scheduler.setDaemon(true);
            // Some tasks go on while the application drains.
            scheduler.setAcceptTasksAfterContextClose(true);
            scheduler.setErrorHandler(failure -> {
                if (subscriptions.isRunning() && logged.asMap().put(failure.toString(), true) == null) {
                    log.warn("A scheduled task failed, and keeps trying", failure);
                }
            });
        };
    }
}
