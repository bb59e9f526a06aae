package dev.rejoin.match.adapter.admin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.adapter.gamespy.SlotData;
import dev.rejoin.match.persist.PersistentData;
import dev.rejoin.match.persist.SlotKey;
import dev.rejoin.match.persist.SlotTable;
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
    Page<SlotTable.Stored> list(@Selector Game game, @Selector int id) {
        return Page.whole(persistent.of(game, id));
    }

    @WriteOperation
    Page<SlotTable.Stored> write(@Selector Game game, @Selector int id, Change body) {
        SlotKey slot =
                new SlotKey(id, InputChecks.required("type", body.type()), InputChecks.required("index", body.index()));
        persistent.writeAsAdmin(
                game, slot, SlotData.requireSendable(decode(InputChecks.required("data", body.data()))));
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
