package dev.rejoin.platform.live;

import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import java.net.InetAddress;

/** A logged-in player who is asking for something, over any transport. */
public record Caller(Game game, String session, int profileId, long accountId, ClientKind client, InetAddress address) {
    public static Caller of(Game game, LiveSession session, InetAddress address) {
        return new Caller(game, session.id(), session.profileId(), session.accountId(), session.client(), address);
    }

    /** Counts against a rate that is per account. */
    public void takePerAccount(RateLimiter limiter, Rate rate) {
        limiter.take(rate, game.id() + "/" + accountId, address);
    }

    /** Counts against a rate that is per session. */
    public void takePerSession(RateLimiter limiter, Rate rate) {
        limiter.take(rate, session, address);
    }
}
