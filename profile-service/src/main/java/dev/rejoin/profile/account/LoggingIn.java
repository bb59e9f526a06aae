package dev.rejoin.profile.account;

import dev.rejoin.contracts.game.Game;
import java.net.InetAddress;

/** Published inside the write of a login, which holds the account's lock. A listener may refuse it. */
public record LoggingIn(Game game, long accountId, InetAddress from) {}
