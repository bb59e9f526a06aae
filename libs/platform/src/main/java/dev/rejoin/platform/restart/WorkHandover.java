package dev.rejoin.platform.restart;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.Json;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JavaType;

/**
 * Passes work that a stopping process still holds to its next start or to another replica. The items are stored as
 * JSON, so later versions must go on reading them.
 */
public final class WorkHandover<T> {
    private static final Logger log = LoggerFactory.getLogger(WorkHandover.class);

    private final RestartStore store;
    private final String area;
    private final JavaType listType;

    public WorkHandover(RestartStore store, String area, Class<T> type) {
        this.store = store;
        this.area = area;
        this.listType = Json.mapper().getTypeFactory().constructCollectionType(List.class, type);
    }

    public void leave(List<T> items) {
        if (items.isEmpty()) {
            return;
        }
        try {
            store.put(area, Ids.random(), Json.bytes(items));
            log.info("{} {} are kept for the next start or another replica", items.size(), area);
        } catch (RuntimeException e) {
            log.error("{} {} are lost, as they cannot be kept: {}", items.size(), area, e.toString());
        }
    }

    /** Each item that was left goes to one replica. */
    public void takeOver(Consumer<T> taker) {
        store.list(area).forEach((name, json) -> {
            List<T> items = Json.mapper().readValue(json, listType);
            if (store.remove(area, name)) {
                items.forEach(taker);
            }
        });
    }
}
