package dev.rejoin.lobby.server;

import static dev.rejoin.fuzz.Checks.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import dev.rejoin.lobby.filter.ServerFilter;
import dev.rejoin.testkit.CursorChecks;
import java.net.InetAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sort orders and their cursors. */
final class ServerOrderFuzz {
    private static final int MOST_SERVERS = 8;

    private ServerOrderFuzz() {}

    static List<Target> targets() {
        String cursor = ServerOrder.parse("-a")
                .page(Stream.of(server(1, "1"), server(2, "x")), ServerFilter.ALL, Paging.of(1, null))
                .next();
        return List.of(
                Target.ofText(
                                "sort",
                                ServerOrderFuzz::sort,
                                String.join(
                                        Sample.GAP, "-a, rules.A,name", "10", "9.5", "ß", "-0", "", "x".repeat(130)))
                        .allocating(64 * 1024),
                Target.of(
                        "server-cursor",
                        ServerOrderFuzz::cursor,
                        Base64.getUrlDecoder().decode(cursor)));
    }

    /** Whatever the order and the values, paging shows each server once. */
    private static boolean sort(Sample sample) throws Exception {
        List<Sample> parts = sample.parts();
        ServerOrder order = unlessRefused(
                        Refusal.class, () -> ServerOrder.parse(parts.get(0).utf8()))
                .orElse(null);
        if (order == null) {
            return false;
        }
        // No way into the list lets a NUL through.
        List<ListedServer> servers = IntStream.range(1, Math.min(parts.size(), MOST_SERVERS))
                .mapToObj(i -> server(i, parts.get(i).utf8().replace('\0', ' ')))
                .toList();
        List<ServerView> seen = new ArrayList<>();
        String after = null;
        do {
            Page<ServerView> page = order.page(servers.stream(), ServerFilter.ALL, Paging.of(2, after));
            seen.addAll(page.items());
            after = page.next();
        } while (after != null && seen.size() <= servers.size());
        assertThat(seen)
                .hasSameSizeAs(servers)
                .isEqualTo(order.page(servers.stream(), ServerFilter.ALL, Paging.of(null, null))
                        .items());
        return true;
    }

    private static boolean cursor(Sample sample) throws Exception {
        Paging paging = Paging.of(1, CursorChecks.cursorOf(sample));
        return CursorChecks.cursor(sample, ServerOrder.Place.class)
                && unlessRefused(
                                Refusal.class,
                                () -> ServerOrder.parse("-a")
                                        .page(Stream.of(server(1, "1"), server(2, "x")), ServerFilter.ALL, paging))
                        .isPresent();
    }

    private static ListedServer server(int id, String value) {
        Map<String, String> rules = value.isEmpty() ? Map.of() : Map.of("a", value);
        return new ListedServer(
                "s" + id,
                ReportingProtocol.GAMESPY,
                null,
                ListedServer.Origin.of(InetAddress.getLoopbackAddress()),
                new ServerSettings(value, 27500, id % 3, null, null, null, null, null, false, rules),
                new ServerRoster(List.of(), List.of()),
                Instant.EPOCH,
                null,
                null);
    }
}
