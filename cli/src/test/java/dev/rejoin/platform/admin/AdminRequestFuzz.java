package dev.rejoin.platform.admin;

import static dev.rejoin.cli.fuzz.Checks.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.fuzz.Sample;
import dev.rejoin.cli.fuzz.Target;
import dev.rejoin.platform.error.Refusal;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** The path and the query of a request to the admin port. */
public final class AdminRequestFuzz {
    private AdminRequestFuzz() {}

    public static List<Target> targets() {
        return List.of(Target.ofText(
                "admin-request", AdminRequestFuzz::request, "/actuator/bans/thug2%2F?limit=5&after=a+%C3%A9&all"));
    }

    private static boolean request(Sample sample) throws Exception {
        AdminRequest request;
        try {
            request = new AdminRequest("GET", new URI(sample.latin1()), "", ByteBuffer.allocate(0), false);
        } catch (URISyntaxException refusedByTheServer) {
            return false;
        }
        unlessRefused(Refusal.class, request::query)
                .ifPresent(query -> assertThat(query)
                        .hasSizeLessThanOrEqualTo(sample.latin1().split("&", -1).length));
        Optional<List<String>> path = unlessRefused(Refusal.class, request::path);
        path.ifPresent(segments -> assertThat(segments).doesNotContain(""));
        return path.isPresent();
    }
}
