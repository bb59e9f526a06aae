package dev.rejoin.profile.account;

import dev.rejoin.contracts.game.Game;
import java.net.InetAddress;

/** Published inside the write of a sign-up. A listener may refuse it. */
public record AccountCreated(Game game, SanctionTarget holder, InetAddress from) {}
