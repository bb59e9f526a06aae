package dev.rejoin.wire.gamespy.report;

import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.ByteWriter;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.List;

/** What a QR2 heartbeat says of a game. */
public record HostReport(BackslashPairs keys, Table players, Table teams) {
    /** A name is repeated for each row in {@link #flat}, so a long one is cut. */
    private static final int MAX_COLUMN_NAME = 64;

    /** @param columns such as {@code player_} and {@code score_}, or {@code team_t} */
    public record Table(List<String> columns, List<List<String>> rows) {
        public static final Table EMPTY = new Table(List.of(), List.of());
    }

    public static HostReport of(BackslashPairs keys) {
        return new HostReport(keys, Table.EMPTY, Table.EMPTY);
    }
    /** As browsers get it: the keys, then each cell under its column's name and its row's number, as in {@code score_0}. */
    public BackslashPairs flat() {
        List<BackslashPairs.Pair> pairs = new ArrayList<>(keys.list());
        for (Table table : List.of(players, teams)) {
            for (int row = 0; row < table.rows().size(); row++) {
                for (int column = 0; column < table.columns().size(); column++) {
                    pairs.add(new BackslashPairs.Pair(
                            table.columns().get(column) + row,
                            table.rows().get(row).get(column)));
                }
            }
        }
        return new BackslashPairs(pairs);
    }
    /** A host that runs out of room just stops writing, so whatever is whole is kept. */
    static HostReport read(ByteReader in) {
        List<BackslashPairs.Pair> keys = new ArrayList<>();
        try {
            for (String key = in.string(); !key.isEmpty(); key = in.string()) {
                keys.add(new BackslashPairs.Pair(key, in.string()));
            }
        } catch (BufferUnderflowException end) {
            return of(new BackslashPairs(keys));
        }
        return new HostReport(new BackslashPairs(keys), readTable(in), readTable(in));
    }

    ByteWriter write(ByteWriter out) {
        keys.list().forEach(pair -> out.string(pair.key()).string(pair.value()));
        out.u8(0);
        for (Table table : List.of(players, teams)) {
            out.u16(table.rows().size());
            table.columns().forEach(out::string);
            out.u8(0);
            table.rows().forEach(row -> row.forEach(out::string));
        }
        return out;
    }

    private static Table readTable(ByteReader in) {
        List<String> columns = List.of();
        List<List<String>> rows = new ArrayList<>();
        try {
            int count = in.u16();
            columns = in.strings().stream()
                    .map(name -> name.substring(0, Math.min(name.length(), MAX_COLUMN_NAME)))
                    .toList();
            while (!columns.isEmpty() && rows.size() < count) {
                rows.add(columns.stream().map(column -> in.string()).toList());
            }
            return new Table(columns, rows);
        } catch (BufferUnderflowException end) {
            return new Table(columns, rows);
        }
    }
}
