package dev.rejoin.contracts.gamespy;

import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;

/**
 * A joiner's request to negotiate, which a listed GameSpy host was sent. lobby-service writes and expires it, before the
 * host hears of it; natneg-service reads it. The joiner's own inits may arrive first.
 *
 * @param server the id of the host's server
 * @param hostIp with {@code hostPort}, where its heartbeats come from
 */
public record NatCookie(int cookie, String server, String hostIp, int hostPort, String senderIp, Instant expiresAt) {
    /** A game waits a minute for its partner. */
    public static final Duration LIFETIME = Duration.ofMinutes(2);
    /** In the host's game, by {@link #key}. A cookie's first record stands until it expires. */
    public static LiveTable<NatCookie> table(LiveTables tables) {
        return tables.expiring("nat-cookies", NatCookie.class, NatCookie::expiresAt);
    }

    public static String key(int cookie) {
        return HexFormat.of().toHexDigits(cookie);
    }
}
