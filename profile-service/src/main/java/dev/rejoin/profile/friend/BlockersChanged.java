package dev.rejoin.profile.friend;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.game.Game;
import java.util.List;

/**
 * Published inside the write that blocks or unblocks an account, once for each of its profiles.
 *
 * @param by the profiles of the account that did it
 */
public record BlockersChanged(Game game, PlayerRef profile, List<PlayerRef> by) {}
