package dev.rejoin.platform.time;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.boot.task.ThreadPoolTaskSchedulerCustomizer;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Role;
import org.springframework.context.event.ApplicationContextEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.ScheduledAnnotationBeanPostProcessor;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.scheduling.config.TaskManagementConfigUtils;

/** Boot's task scheduler. Tests supply one whose time they move by hand. */
@Configuration(proxyBeanMethods = false)
@ImportAutoConfiguration(TaskSchedulingAutoConfiguration.class)
@Import(Subscriptions.class)
public class SchedulingConfiguration {
    private static final Logger log = LoggerFactory.getLogger(SchedulingConfiguration.class);

    /** What {@code @EnableScheduling} would add ends the tasks when a stop begins, and a drain may take half an hour. */
    @Bean(TaskManagementConfigUtils.SCHEDULED_ANNOTATION_PROCESSOR_BEAN_NAME)
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static TasksUntilDrained scheduledAnnotationProcessor() {
        return new TasksUntilDrained();
    }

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
            // The tasks go on while the application drains.
            scheduler.setAcceptTasksAfterContextClose(true);
            scheduler.setErrorHandler(failure -> {
                if (subscriptions.isRunning() && logged.asMap().put(failure.toString(), true) == null) {
                    log.warn("A scheduled task failed, and keeps trying", failure);
                }
            });
        };
    }

    static final class TasksUntilDrained extends ScheduledAnnotationBeanPostProcessor implements SmartLifecycle {
        private volatile boolean running;

        @Override
        public void onApplicationEvent(ApplicationContextEvent event) {
            if (!(event instanceof ContextClosedEvent)) {
                super.onApplicationEvent(event);
            }
        }

        @Override
        public void start() {
            running = true;
        }

        @Override
        public void stop() {
            running = false;
            destroy();
        }

        @Override
        public boolean isRunning() {
            return running;
        }

        /** After whatever drains, and before the {@link Subscriptions}. */
        @Override
        public int getPhase() {
            return 1;
        }
    }
}
