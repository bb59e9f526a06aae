package dev.rejoin.match.player;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.platform.db.GameDatabase;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Service;

/** Finds players by id, including those who are online before profile-service's copy of them has arrived. */
@Service
public class PlayerLookup {
    /** Any copy from profile-service replaces what was taken from the backplane. */
    private static final long PROVISIONAL_REVISION = Long.MIN_VALUE;

    private final GameDatabase database;
    private final PlayerTable playerTable;
    private final OnlinePlayers online;

    PlayerLookup(GameDatabase database, PlayerTable playerTable, OnlinePlayers online) {
        this.database = database;
        this.playerTable = playerTable;
        this.online = online;
    }

    /** Those of the players who exist, by id. Each has a copy afterwards. */
    public Map<Integer, KnownPlayer> find(Game game, Collection<Integer> ids) {
        Map<Integer, KnownPlayer> known = database.read(game, () -> playerTable.find(ids));
        List<Integer> missing = ids.stream()
                .filter(id -> !known.containsKey(id))
                .distinct()
                .sorted()
                .toList();
        List<OnlinePlayer> early = missing.isEmpty() ? List.of() : online.getAll(game, missing);
        if (early.isEmpty()) {
            return known;
        }
        return database.write(game, () -> {
            for (OnlinePlayer player : early) {
                playerTable.put(
                        new KnownPlayer(
                                player.card().id(),
                                player.accountId(),
                                player.card().name()),
                        PROVISIONAL_REVISION);
            }
            return playerTable.find(ids);
        });
    }

    /** The accounts that have blocked the caller. */
    public Set<Long> blockersOf(Caller caller) {
        return online.of(caller).blockedBy();
    }

    public static Refusal unknown(int id) {
        return Refusal.notFound("There is no profile " + id + ".");
    }
}
