package dev.rejoin.profile.account;

import dev.rejoin.contracts.game.Game;

/** Published inside the write that creates or changes a profile. */
public record ProfileChanged(Game game, int profileId) {}
