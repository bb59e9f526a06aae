package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.game.Game;
import java.util.List;

/** Published inside the write that erases an account, while its rows are still there. */
public record AccountErased(Game game, long accountId, List<PlayerRef> profiles) {}
