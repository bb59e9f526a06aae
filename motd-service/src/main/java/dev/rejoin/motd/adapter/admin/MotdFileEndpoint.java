package dev.rejoin.motd.adapter.admin;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.motd.adapter.gamespy.MotdFiles;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "motdfile")
class MotdFileEndpoint {
    private final MotdFiles files;

    record Upload(@Nullable String base64) {}

    MotdFileEndpoint(MotdFiles files) {
        this.files = files;
    }

    @ReadOperation
    MotdFiles.Summary get(@Selector Game game) {
        return files.get(game).summary();
    }

    @WriteOperation
    MotdFiles.Summary set(@Selector Game game, Upload body) {
        files.set(game, decode(InputChecks.required("base64", body.base64())));
        return get(game);
    }

    @DeleteOperation
    void remove(@Selector Game game) {
        files.remove(game);
    }

    private static byte[] decode(String text) {
        try {
            return Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid("'base64' must be the file in Base64, on one line.");
        }
    }
}
