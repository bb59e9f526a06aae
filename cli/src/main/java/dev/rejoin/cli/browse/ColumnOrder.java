package dev.rejoin.cli.browse;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.cli.terminal.CommandException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts by columns. A missing value comes last in either direction. */
final class ColumnOrder {
    static final String COLUMNS = "id, name, ping, players, map, mode, ranks, address, friends, or rules.KEY";
    private static final String RULE = "rules.";
    private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,18}(\\.[0-9]{1,18})?");

    /** Numbers by value, and before any text. */
    private static final Comparator<String> RULE_VALUES = Comparator.comparing(
                    ColumnOrder::number, Comparator.nullsLast(Comparator.<BigDecimal>naturalOrder()))
            .thenComparing(String.CASE_INSENSITIVE_ORDER);

    private static final Comparator<ServerAddress> ADDRESSES = Comparator.comparing((ServerAddress serverAddress) ->
                    new BigInteger(1, serverAddress.ip().getAddress()))
            .thenComparingInt(ServerAddress::port);

    private ColumnOrder() {}

    static Comparator<ServerRow> of(List<String> keys) {
        return Stream.concat(keys.stream(), Stream.of("name", "id"))
                .map(String::strip)
                .map(key -> key.startsWith("-") ? column(key.substring(1), true) : column(key, false))
                .reduce(Comparator::thenComparing)
                .orElseThrow();
    }

    private static Comparator<ServerRow> column(String name, boolean descending) {
        Comparator<String> text = String.CASE_INSENSITIVE_ORDER;
        if (name.startsWith(RULE)) {
            return by(row -> rule(row, name.substring(RULE.length())), RULE_VALUES, descending);
        }
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "id" -> by(row -> row.server().id(), text, descending);
            case "name" -> by(row -> row.server().name(), text, descending);
            case "ping" -> by(ServerRow::pingMillis, Long::compare, descending);
            case "players" -> by(row -> row.server().playerCount(), Integer::compare, descending);
            case "map" -> by(row -> row.server().map(), text, descending);
            case "mode" -> by(row -> row.server().mode(), text, descending);
            case "ranks" ->
                by(row -> requireNonNullElse(row.server().minRank(), 0), Integer::compare, descending)
                        .thenComparing(by(
                                row -> requireNonNullElse(row.server().maxRank(), Integer.MAX_VALUE),
                                Integer::compare,
                                descending));
            case "address" -> by(row -> ServerAddress.of(row.server()).orElse(null), ADDRESSES, descending);
            case "friends" -> by(row -> row.friends().size(), Integer::compare, descending);
            default -> throw new CommandException("There is no column '" + name + "'. Sort by " + COLUMNS + ".");
        };
    }

    private static <T> Comparator<ServerRow> by(
            Function<ServerRow, @Nullable T> cell, Comparator<T> order, boolean descending) {
        return Comparator.comparing(cell, Comparator.nullsLast(descending ? order.reversed() : order));
    }

    private static @Nullable String rule(ServerRow row, String key) {
        return row.server().rules().entrySet().stream()
                .filter(rule -> rule.getKey().equalsIgnoreCase(key))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable BigDecimal number(String text) {
        return NUMBER.matcher(text).matches() ? new BigDecimal(text) : null;
    }
}
