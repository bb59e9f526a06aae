package dev.rejoin.platform.admin.sample;

import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.platform.Applications;
import dev.rejoin.platform.admin.ManagementServer;
import dev.rejoin.platform.backplane.MemoryBackplane;
import dev.rejoin.platform.web.ServiceApplication;
import dev.rejoin.platform.web.ServiceWebConfiguration;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.ServiceRig;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Import;

/** A service with nothing but one admin endpoint. */
@ServiceApplication
@Import({ServiceWebConfiguration.class, SampleService.NotesEndpoint.class})
public class SampleService {
    @Endpoint(id = "notes")
    static class NotesEndpoint {
        record Note(@Nullable String text, @Nullable Map<String, String> pairs) {}

        @ReadOperation
        Paging list(@Selector Game game, @Nullable Integer profile, Paging paging) {
            return paging;
        }

        @WriteOperation
        Note write(@Selector Game game, Note body) {
            return body;
        }
    }

    public static SpringApplicationBuilder builder(Object... beans) {
        Object[] shared = Stream.concat(Stream.of(new MemoryBackplane()), Stream.of(beans))
                .toArray();
        return Applications.builder(App.MOTD, SampleService.class, shared)
                .properties(
                        "server.port=0",
                        "rejoin.admin.port=0",
                        "rejoin.admin.token=" + ServiceRig.ADMIN_TOKEN,
                        "rejoin.secret=" + "s".repeat(32));
    }

    public static Http stranger(ApplicationContext context) {
        return new Http(ManagementServer.url(context.getEnvironment()).toString());
    }

    public static Http admin(ApplicationContext context) {
        return stranger(context).with("Authorization", "Bearer " + ServiceRig.ADMIN_TOKEN);
    }
}
