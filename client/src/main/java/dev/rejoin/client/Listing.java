package dev.rejoin.client;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A list that Rejoin gives out in pages. Nothing is fetched until it is read, and each reading fetches afresh. */
public final class Listing<T> {

    private final Function<ApiCall, ApiResponse> send;
    private final ApiCall call;
    private final Class<T> item;
    private final @Nullable Integer pageSize;

    Listing(Function<ApiCall, ApiResponse> send, ApiCall call, Class<T> item) {
        this(send, call, item, null);
    }

    private Listing(Function<ApiCall, ApiResponse> send, ApiCall call, Class<T> item, @Nullable Integer pageSize) {
        this.send = send;
        this.call = call;
        this.item = item;
        this.pageSize = pageSize;
    }

    /** The same list in pages of another size. */
    public Listing<T> withPageSize(int size) {
        return new Listing<>(send, call, item, size);
    }

    public Page<T> firstPage() {
        return fetch(null);
    }

    /** The page that follows the one whose {@link Page#next()} is given. */
    public Page<T> pageAfter(String cursor) {
        return fetch(cursor);
    }

    /** Every item, from all pages. */
    public List<T> all() {
        return stream().toList();
    }

    /** Every item. The first page is fetched now, and each later one only when the stream gets to it. */
    public Stream<T> stream() {
        return Stream.iterate(firstPage(), Objects::nonNull, this::following).flatMap(page -> page.items().stream());
    }

    private @Nullable Page<T> following(Page<T> page) {
        return page.next() == null ? null : fetch(page.next());
    }

    private Page<T> fetch(@Nullable String after) {
        return send.apply(call.query("limit", pageSize).query("after", after)).asPageOf(item);
    }
}
