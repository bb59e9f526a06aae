package dev.rejoin.profile.friend;

import dev.rejoin.contracts.game.Game;

/** Published inside the write that blocks or unblocks an account, once for each of its profiles. */
public record BlockersChanged(Game game, int profileId) {}
