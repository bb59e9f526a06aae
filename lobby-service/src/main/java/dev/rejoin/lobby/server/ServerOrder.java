package dev.rejoin.lobby.server;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.lobby.filter.FilterValue;
import dev.rejoin.lobby.filter.ServerFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A total order of servers: by the keys of a {@code sort}, and then by id. */
public final class ServerOrder {
    public static final ServerOrder BY_ID = new ServerOrder(List.of());
    private static final int MAX_KEYS = 4;
    /** Only so much of a value counts, because a cursor holds it and has to fit a URL. */
    private static final int SIGNIFICANT_CHARACTERS = 128;

    private final List<Key> keys;

    private record Key(String name, boolean descending) {}

    /** A place in the order, as a cursor holds it. {@code sort} tells it from a place in another order. */
    record Place(
            @Nullable String sort,
            @Nullable List<@Nullable String> values,
            @Nullable String id) {}

    private record Position(List<@Nullable FilterValue> values, String id) {}

    private record Placed(Position position, ServerView server) {}

    private ServerOrder(List<Key> keys) {
        this.keys = keys;
    }

    /** Reads keys that are separated by commas, each with a {@code -} before it for descending. */
    public static ServerOrder parse(String sort) {
        if (sort.isBlank()) {
            return BY_ID;
        }
        List<Key> keys = Arrays.stream(sort.split(",", -1))
                .map(part -> key(part.strip(), sort))
                .toList();
        if (keys.size() > MAX_KEYS) {
            throw Refusal.invalid("'sort' may have %d keys, and has %d.".formatted(MAX_KEYS, keys.size()));
        }
        return new ServerOrder(keys);
    }

    Page<ServerView> page(Stream<ListedServer> servers, ServerFilter filter, Paging paging) {
        Place after = paging.place(Place.class);
        Position last = after == null ? null : positionOf(after);
        Comparator<Placed> order = Comparator.comparing(Placed::position, this::compare);
        // A page is mostly a small part of the list, so only what could be on it is filtered, kept and sorted.
        PriorityQueue<Placed> first = new PriorityQueue<>(order.reversed());
        servers.forEach(server -> {
            Position position = keys.isEmpty()
                    ? new Position(List.of(), server.id())
                    : position(valuesOf(server.view()), server.id());
            boolean full = first.size() == paging.rowsToFetch();
            if ((last != null && compare(position, last) <= 0)
                    || (full && compare(position, first.element().position()) >= 0)) {
                return;
            }
            ServerView view = server.view();
            if (filter.matches(new ServerKeys(view))) {
                if (full) {
                    first.remove();
                }
                first.add(new Placed(position, view));
            }
        });
        List<Placed> rows = first.stream().sorted(order).toList();
        return paging.page(
                        rows,
                        row -> new Place(
                                fingerprint(),
                                valuesOf(row.server()),
                                row.server().id()))
                .map(Placed::server);
    }

    private static Key key(String part, String sort) {
        boolean descending = part.startsWith("-");
        String name = part.substring(descending ? 1 : 0).strip();
        if (name.isEmpty()) {
            throw Refusal.invalid("'sort' must be keys between commas, such as -players,name. %s has an empty one."
                    .formatted(InputChecks.quote(sort)));
        }
        return new Key(name.toLowerCase(Locale.ROOT), descending);
    }

    private List<@Nullable String> valuesOf(ServerView server) {
        ServerKeys row = new ServerKeys(server);
        List<@Nullable String> values = new ArrayList<>(keys.size());
        keys.forEach(key -> values.add(significant(row.get(key.name()))));
        return values;
    }

    private Position positionOf(Place place) {
        List<@Nullable String> values = place.values();
        String id = place.id();
        if (!fingerprint().equals(place.sort()) || values == null || values.size() != keys.size() || id == null) {
            throw Paging.badCursor();
        }
        return position(values, id);
    }

    private int compare(Position left, Position right) {
        for (int i = 0; i < keys.size(); i++) {
            int order = compare(
                    left.values().get(i), right.values().get(i), keys.get(i).descending());
            if (order != 0) {
                return order;
            }
        }
        return left.id().compareTo(right.id());
    }

    /** In either direction numbers come first, then texts, then what is missing. */
    private static int compare(@Nullable FilterValue left, @Nullable FilterValue right, boolean descending) {
        if (left == null || right == null) {
            return Boolean.compare(left == null, right == null);
        }
        return descending && left.isNumber() == right.isNumber()
                ? -Integer.signum(left.order(right))
                : left.order(right);
    }

    private String fingerprint() {
        return Ids.hashOf(keys.stream()
                        .map(key -> (key.descending() ? "-" : "+") + key.name())
                        .collect(Collectors.joining(",")))
                .substring(0, 8);
    }

    private static Position position(List<@Nullable String> texts, String id) {
        List<@Nullable FilterValue> values = new ArrayList<>(texts.size());
        texts.forEach(text -> values.add(text == null ? null : FilterValue.of(text)));
        return new Position(values, id);
    }

    private static @Nullable String significant(@Nullable String text) {
        return text == null ? null : ServerTexts.cut(text, SIGNIFICANT_CHARACTERS);
    }
}
