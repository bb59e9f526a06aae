package dev.rejoin.profile.account;

import dev.rejoin.contracts.game.Game;

/** Published inside the write in which an admin sets an account's password. */
public record PasswordReset(Game game, long accountId) {}
