package dev.rejoin.wire.gamespy.browse;

import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ByteWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The answers of version 1 that have values: a count of fields, their names, and a row for each entry. */
public final class TablesV1 {
    /** GameSpy's browser code gives up on more. */
    private static final int MAX_FIELDS = 20;
    /** It reads a row into 2,048 bytes, with what follows the row. */
    private static final int ROW_BYTES = 2000;

    private static final String ADDRESS = "ip";
    private static final String GROUP_ID = "groupid";
    private static final String OTHER = "other";
    private static final List<String> GROUP_FIELDS =
            List.of(GROUP_ID, "hostname", "numplayers", "maxwaiting", "numwaiting", "numservers", "password", OTHER);
    private static final List<String> SERVER_FIELDS =
            List.of(ADDRESS, "hostname", "hostport", "mapname", "gametype", "numplayers", "maxplayers");
    /** It copies a name into 64 bytes. Keys of players and of the host's own network are left out. */
    private static final Pattern FURTHER_FIELD =
            Pattern.compile("(?!final$|queryid$|local(?:ip|port)|public(?:ip|port)|.*_t?[0-9]+$)[a-z0-9_.-]{1,63}");

    private TablesV1() {}

    /** The mode {@code groups}. Keys without a field of their own go into the last, with byte 1 for the backslash. */
    public static byte[] groups(List<ListEntry> groups) {
        return table(GROUP_FIELDS, groups, group -> {
            Map<String, String> other = new LinkedHashMap<>(group.keys());
            other.keySet().removeAll(GROUP_FIELDS);
            return Map.of(
                    GROUP_ID,
                    Integer.toString(group.groupId()),
                    OTHER,
                    BackslashPairs.of(other).text().replace('\\', '\1'));
        });
    }

    /** The mode {@code info2}. A browser cannot name fields, so it gets the usual ones and those that most servers have. */
    public static byte[] servers(List<ListEntry> servers) {
        Map<String, Long> counts = servers.stream()
                .flatMap(server -> server.keys().keySet().stream())
                .collect(Collectors.groupingBy(
                        key -> key.toLowerCase(Locale.ROOT), TreeMap::new, Collectors.counting()));
        Stream<String> commonestFirst = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .filter(FURTHER_FIELD.asMatchPredicate());
        List<String> fields = Stream.concat(SERVER_FIELDS.stream(), commonestFirst)
                .distinct()
                .limit(MAX_FIELDS)
                .toList();
        return table(fields, servers, server -> Map.of(ADDRESS, ListV1.text(server.address())));
    }

    /** @param computed the values of an entry that do not come from its keys */
    private static byte[] table(
            List<String> fields, List<ListEntry> entries, Function<ListEntry, Map<String, String>> computed) {
        ByteWriter out = new ByteWriter().text("\\fieldcount\\" + fields.size() + "\\" + String.join("\\", fields));
        return ListV1.finish(out, entries, entry -> {
            Map<String, String> own = computed.apply(entry);
            List<String> values = fields.stream()
                    .map(field -> own.getOrDefault(field, entry.value(field)))
                    .toList();
            int longest = EntryCodec.longestThatFits(values, ROW_BYTES - fields.size());
            values.forEach(value -> out.text("\\" + BackslashPairs.safe(EntryCodec.cut(value, longest))));
        });
    }
}
