package dev.rejoin.platform;

import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.DeploymentSecret;
import dev.rejoin.platform.admin.AdminProperties;
import dev.rejoin.platform.admin.AdminToken;
import dev.rejoin.platform.backplane.RedisProperties;
import dev.rejoin.platform.backplane.RedisSettings;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.env.Environment;

/** Runs one application as a process of its own. */
public final class StandaloneLauncher {
    /** The Spring profile of what differs then. */
    public static final String PROFILE = "standalone";

    private StandaloneLauncher() {}

    public static void run(App app, Class<?> source, String[] arguments) {
        Applications.builder(app, source)
                .profiles(PROFILE)
                .listeners(new RequiredSettings())
                .run(arguments);
    }

    /** Ends the process before it has logged anything, so that the reason is all that the operator sees. */
    private static final class RequiredSettings implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {
        @Override
        public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
            Environment settings = event.getEnvironment();
            try {
                new RedisSettings(VerbatimSettings.bind(settings, RedisProperties.class));
                new DeploymentSecret(VerbatimSettings.bind(settings, PlatformProperties.class)
                        .secret());
                new AdminToken(
                        VerbatimSettings.bind(settings, AdminProperties.class).token());
            } catch (IllegalArgumentException e) {
                System.err.println(e.getMessage());
                System.exit(1);
            }
        }
    }
}
