package dev.rejoin.match.erasure;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.player.PersonalData;
import dev.rejoin.match.player.PlayerTable;
import dev.rejoin.match.rating.RevisionCounter;
import dev.rejoin.platform.db.GameDatabase;
import java.util.List;
import org.springframework.stereotype.Service;

/** Removes a player's name, scores, bests, rating and stored data. Their opponents keep all that they earned. */
@Service
public class PlayerErasure {
    private final GameDatabase database;
    private final RevisionCounter revisionCounter;
    private final PlayerTable playerTable;
    private final List<PersonalData> stores;

    PlayerErasure(
            GameDatabase database,
            RevisionCounter revisionCounter,
            PlayerTable playerTable,
            List<PersonalData> stores) {
        this.database = database;
        this.revisionCounter = revisionCounter;
        this.playerTable = playerTable;
        this.stores = stores;
    }

    public void erase(Game game, int player) {
        database.change(game, () -> {
            long revision = revisionCounter.advance(game);
            KnownPlayer known = playerTable.find(List.of(player)).get(player);
            playerTable.erase(player);
            PersonalData.Erasure erasure =
                    new PersonalData.Erasure(revision, player, known == null ? null : known.accountId());
            stores.forEach(store -> store.erase(erasure));
        });
    }
}
