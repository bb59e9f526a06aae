package dev.rejoin.profile.account;

import dev.rejoin.platform.game.Game;

/** Published inside the write that gives an account an email, or another one. */
public record EmailChanged(Game game, Holder holder) {}
