package dev.rejoin.match.erasure;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.frag.FragService;
import dev.rejoin.match.persist.SlotTable;
import dev.rejoin.match.play.ParticipantTable;
import dev.rejoin.match.player.PlayerTable;
import dev.rejoin.match.rating.BestsWriter;
import dev.rejoin.match.rating.RevisionCounter;
import dev.rejoin.match.snapshot.KeptSnapshots;
import dev.rejoin.platform.db.GameDatabase;
import org.springframework.stereotype.Service;

/** Removes a player's name, scores, bests, rating and stored data. Their opponents keep all that they earned. */
@Service
public class PlayerErasure {
    private final GameDatabase database;
    private final RevisionCounter revisionCounter;
    private final PlayerTable copies;
    private final BestsWriter bests;
    private final ParticipantTable participantTable;
    private final FragService frags;
    private final SlotTable slots;
    private final KeptSnapshots snapshots;

    PlayerErasure(
            GameDatabase database,
            RevisionCounter revisionCounter,
            PlayerTable copies,
            BestsWriter bests,
            ParticipantTable participantTable,
            FragService frags,
            SlotTable slots,
            KeptSnapshots snapshots) {
        this.database = database;
        this.revisionCounter = revisionCounter;
        this.copies = copies;
        this.bests = bests;
        this.participantTable = participantTable;
        this.frags = frags;
        this.slots = slots;
        this.snapshots = snapshots;
    }

    public void erase(Game game, int player) {
        database.change(game, () -> {
            long revision = revisionCounter.advance(game);
            frags.erase(revision, player);
            copies.erase(player);
            bests.erase(revision, player);
            participantTable.erase(player);
            slots.erase(player);
            snapshots.erase(player);
        });
    }
}
