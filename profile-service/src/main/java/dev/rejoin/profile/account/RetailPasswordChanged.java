package dev.rejoin.profile.account;

import dev.rejoin.contracts.game.Game;

/** Published inside the write that sets or removes an account's retail password. */
public record RetailPasswordChanged(Game game, long accountId) {}
