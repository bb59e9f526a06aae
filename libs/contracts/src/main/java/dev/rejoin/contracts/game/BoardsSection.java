package dev.rejoin.contracts.game;

import static dev.rejoin.contracts.game.GameFileReader.MAX_ITEMS;
import static dev.rejoin.contracts.game.GameFileReader.NAME_LENGTH;
import static dev.rejoin.contracts.game.RatingRules.NO_CAP;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads the {@code boards} of a game file. */
final class BoardsSection {

    static final int MAX_BOARDS = 32;

    /** Nobody witnesses a match of one, so a board has to ask for those. */
    private static final int DEFAULT_MIN_PLAYERS = 2;

    private static final int MAX_MIN_PLAYERS = 1000;

    private BoardsSection() {}

    /** Gives the boards of the rating scheme, and then the file's own. */
    static List<Board> read(List<YamlValue> values, List<Level> levels, RatingRules rating) {
        List<Board> ofScheme = rating.scheme() == RatingRules.Scheme.LEVEL_BESTS ? Board.OF_LEVEL_BESTS : List.of();
        List<Board> declared = GameFileReader.distinct(
                values,
                value -> board(value, ofScheme, levels, rating),
                Board::id,
                "this board has the same id as the one");
        return Stream.concat(ofScheme.stream(), declared.stream()).toList();
    }

    private static Board board(YamlValue value, List<Board> ofScheme, List<Level> levels, RatingRules rating) {
        YamlValue.Fields board = value.fields(
                "id", "name", "stat", "order", "keep", "perLevel", "minPlayers", "min", "max", "modes", "rated");
        String id = GameFileReader.id(board.required("id"));
        if (id.equals(Board.RATING_ID)
                || ofScheme.stream().anyMatch(own -> own.id().equals(id))) {
            throw board.required("id").mistake("the game has the board '" + id + "' already. Choose another id.");
        }
        return new Board(id, board.name("name", NAME_LENGTH).orElse(id), rule(board, levels, rating));
    }

    private static Board.Rule rule(YamlValue.Fields board, List<Level> levels, RatingRules rating) {
        boolean perLevel = board.flag("perLevel", false);
        if (perLevel && levels.isEmpty()) {
            throw board.required("perLevel").mistake("'perLevel' needs at least one entry under 'levels'.");
        }
        boolean rated = board.flag("rated", false);
        if (rated && rating.scheme() == RatingRules.Scheme.NONE) {
            throw board.required("rated").mistake("'rated' needs a 'rating' section.");
        }
        long min = board.number("min", -NO_CAP, NO_CAP).orElse(-NO_CAP);
        long max = board.number("max", -NO_CAP, NO_CAP).orElse(NO_CAP);
        if (max < min) {
            throw board.required("max").mistake("'max' must not be lower than 'min'.");
        }
        return new Board.Rule(
                board.required("stat").matching(Board.STAT, Board.STAT_RULE),
                board.constant("order", Board.Order.DESCENDING),
                board.constant("keep", Board.Keep.BEST),
                perLevel,
                board.integer("minPlayers", 1, MAX_MIN_PLAYERS).orElse(DEFAULT_MIN_PLAYERS),
                min,
                max,
                board.list("modes", "a mode", MAX_ITEMS).stream()
                        .map(mode -> mode.name(NAME_LENGTH).toLowerCase(Locale.ROOT))
                        .sorted()
                        .toList(),
                perLevel
                        ? List.of()
                        : levels.stream().map(Level::checksum).sorted().toList(),
                rated ? rating.scheme() : null);
    }
}
