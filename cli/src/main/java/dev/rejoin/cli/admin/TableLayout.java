package dev.rejoin.cli.admin;

import dev.rejoin.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** How a list of JSON objects is laid out for people. */
final class TableLayout {
    private final Map<String, Function<JsonNode, String>> cells = new LinkedHashMap<>();

    TableLayout add(String heading, String pointer) {
        return add(heading, item -> text(item.at(pointer)));
    }

    TableLayout add(String heading, Function<JsonNode, String> cell) {
        cells.put(heading, cell);
        return this;
    }

    List<String> table(Iterable<JsonNode> items) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.copyOf(cells.keySet()));
        items.forEach(item -> rows.add(cells.values().stream()
                .map(cell -> cell.apply(item))
                .map(cell -> cell.isEmpty() ? "-" : cell)
                .toList()));
        return rows.size() == 1 ? List.of("None.") : Terminal.table(rows);
    }

    static String text(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(TableLayout::text).collect(Collectors.joining(","));
        }
        if (value.isObject()) {
            return value.propertyStream()
                    .filter(pair -> !pair.getValue().isNull())
                    .map(pair -> pair.getKey() + "=" + text(pair.getValue()))
                    .collect(Collectors.joining(" "));
        }
        return value.isNull() || value.isMissingNode() ? "" : value.asString();
    }
}
