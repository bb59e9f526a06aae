package dev.rejoin.contracts.session;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.limit.RateLimits;
import java.net.InetAddress;

/** A logged-in player who is asking for something, over any transport. */
public record Caller(Game game, String session, int profileId, long accountId, ClientKind client, InetAddress address) {
    public static Caller of(Game game, LiveSession session, InetAddress address) {
        return new Caller(game, session.id(), session.profileId(), session.accountId(), session.client(), address);
    }

    /** Counts against a rate that is per account. */
    public void takePerAccount(RateLimits limiter, Rate rate) {
        limiter.take(rate, accountKey(game, accountId, address), address);
    }

    /** Where strangers share an account, each address has an allowance of its own. */
    public static String accountKey(Game game, long accountId, InetAddress address) {
        return game.id() + "/" + accountId
                + (game.gamespy().profiles().sharedAccount() ? "/" + IpAddresses.subscriber(address) : "");
    }

    /** Counts against a rate that is per session. */
    public void takePerSession(RateLimits limiter, Rate rate) {
        limiter.take(rate, session, address);
    }
}
