package dev.rejoin.match.board;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;

/** Gives players row numbers from 0, so that their values fit in arrays whatever their ids. A row is never taken back. */
final class PlayerRowIndex {
    static final int NO_ROW = -1;

    private final IntIntHashMap rows = new IntIntHashMap();
    private final IntArrayList players = new IntArrayList();

    int rowOf(int player) {
        return rows.getOrDefault(player, NO_ROW);
    }

    /** The player's row, which is the next one if they had none. */
    int addIfAbsent(int player) {
        int row = rowOf(player);
        if (row == NO_ROW) {
            row = players.size();
            players.add(player);
            rows.put(player, row);
        }
        return row;
    }

    int playerAt(int row) {
        return players.get(row);
    }

    int size() {
        return players.size();
    }
}
