package dev.rejoin.match.persist;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "persistent")
class PersistentEndpoint {
    private final PersistentData persistent;

    record Change(
            @Nullable Integer type,
            @Nullable Integer index,
            @Nullable String data) {}

    PersistentEndpoint(PersistentData persistent) {
        this.persistent = persistent;
    }

    @ReadOperation
    Page<Slots.Stored> list(@Selector Game game, @Selector int id) {
        return Page.whole(persistent.of(game, id));
    }

    @WriteOperation
    Page<Slots.Stored> write(@Selector Game game, @Selector int id, Change body) {
        Slot slot = new Slot(id, Input.required("type", body.type()), Input.required("index", body.index()));
        persistent.writeAsAdmin(game, slot, decode(Input.required("data", body.data())));
        return list(game, id);
    }

    private static String decode(String base64) {
        try {
            return new String(Base64.getDecoder().decode(base64), ISO_8859_1);
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid("'data' must be Base64.");
        }
    }
}
