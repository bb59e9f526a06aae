package dev.rejoin.cli.serve;

import dev.rejoin.gateway.GatewayApplication;
import dev.rejoin.lobby.LobbyApplication;
import dev.rejoin.match.MatchApplication;
import dev.rejoin.motd.MotdApplication;
import dev.rejoin.natneg.NatnegApplication;
import dev.rejoin.platform.Applications;
import dev.rejoin.platform.live.App;
import dev.rejoin.profile.ProfileApplication;
import java.util.HashMap;
import java.util.Map;
import org.springframework.context.ConfigurableApplicationContext;

/** The six applications, each after those that it calls. They stop in reverse, the gateway first. */
enum Member {
    MATCH(App.MATCH, MatchApplication.class),
    MOTD(App.MOTD, MotdApplication.class),
    PROFILE(App.PROFILE, ProfileApplication.class),
    LOBBY(App.LOBBY, LobbyApplication.class),
    NATNEG(App.NATNEG, NatnegApplication.class),
    GATEWAY(App.GATEWAY, GatewayApplication.class);

    private final App app;
    private final Class<?> source;

    Member(App app, Class<?> source) {
        this.app = app;
        this.source = source;
    }

    App app() {
        return app;
    }

    String title() {
        return this == GATEWAY ? "the gateway" : app.id() + "-service";
    }

    ConfigurableApplicationContext start(Map<String, String> common, Plan plan, Object[] shared) {
        Map<String, String> settings = new HashMap<>(common);
        settings.put("server.port", this == GATEWAY ? Integer.toString(plan.port()) : "0");
        if (this != GATEWAY) {
            settings.put("server.address", "127.0.0.1");
        }
        return Applications.builder(app, source, shared)
                .properties("spring.config.additional-location=classpath:rejoin-serve.yaml")
                .registerShutdownHook(false)
                .logStartupInfo(false)
                .run(settings.entrySet().stream()
                        .map(setting -> "--" + setting.getKey() + "=" + setting.getValue())
                        .toArray(String[]::new));
    }
}
