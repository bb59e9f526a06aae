package dev.rejoin.match.internal;

import dev.rejoin.match.frag.Frags;
import dev.rejoin.match.persist.Slots;
import dev.rejoin.match.play.Seats;
import dev.rejoin.match.player.PlayerCopies;
import dev.rejoin.match.rating.BestsWriter;
import dev.rejoin.match.rating.Ledger;
import dev.rejoin.match.snapshot.KeptSnapshots;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.game.Game;
import org.springframework.stereotype.Service;

/** Removes a player's name, scores, bests, rating and stored data. Their opponents keep all that they earned. */
@Service
class Erasure {
    private final GameDatabase database;
    private final Ledger ledger;
    private final PlayerCopies copies;
    private final BestsWriter bests;
    private final Seats seats;
    private final Frags frags;
    private final Slots slots;
    private final KeptSnapshots snapshots;

    Erasure(
            GameDatabase database,
            Ledger ledger,
            PlayerCopies copies,
            BestsWriter bests,
            Seats seats,
            Frags frags,
            Slots slots,
            KeptSnapshots snapshots) {
        this.database = database;
        this.ledger = ledger;
        this.copies = copies;
        this.bests = bests;
        this.seats = seats;
        this.frags = frags;
        this.slots = slots;
        this.snapshots = snapshots;
    }

    void erase(Game game, int player) {
        database.change(game, () -> {
            long revision = ledger.advance(game);
            frags.erase(revision, player);
            copies.erase(player);
            bests.erase(revision, player);
            seats.erase(player);
            slots.erase(player);
            snapshots.erase(player);
        });
    }
}
