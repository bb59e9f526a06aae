package dev.rejoin.client;

import java.time.YearMonth;
import java.util.LinkedHashMap;
import java.util.Map;

/** Builds the request for {@link Matches#board}. A level is named by its script or checksum. */
public final class BoardQuery {

    final String board;
    final Map<String, Object> parameters = new LinkedHashMap<>();

    private BoardQuery(String board) {
        this.board = board;
    }

    public static BoardQuery score(String level) {
        return new BoardQuery("score").with("level", level);
    }

    public static BoardQuery combo(String level) {
        return new BoardQuery("combo").with("level", level);
    }

    /** This board has no months. */
    public static BoardQuery rating() {
        return new BoardQuery("rating");
    }

    /** Only this month's results, rather than those of all time. */
    public BoardQuery thisMonth() {
        return with("period", "month");
    }

    public BoardQuery month(YearMonth month) {
        return with("period", month);
    }

    /** Centres the first page on a player. */
    public BoardQuery around(int profile) {
        return with("around", profile);
    }

    private BoardQuery with(String name, Object value) {
        parameters.put(name, value);
        return this;
    }
}
