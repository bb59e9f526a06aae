package dev.rejoin.profile.serverkey;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.role.Actor;
import dev.rejoin.contracts.serverkey.ServerKey;
import dev.rejoin.platform.db.AuditRecorder;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.account.AccountLocks;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What an admin may see of the server keys, and do to them. */
@Service
public class ServerKeyModeration {
    private final GameDatabase database;
    private final ServerKeyRepository keys;
    private final ServerKeyAnnouncer announcer;
    private final AccountLocks locks;
    private final AuditRecorder audit;

    public record Item(@JsonUnwrapped ServerKeyView key, PlayerRef host, boolean trusted) {}

    record Details(String address, int host) {}

    ServerKeyModeration(
            GameDatabase database,
            ServerKeyRepository keys,
            ServerKeyAnnouncer announcer,
            AccountLocks locks,
            AuditRecorder audit) {
        this.database = database;
        this.keys = keys;
        this.announcer = announcer;
        this.locks = locks;
        this.audit = audit;
    }

    public Page<Item> list(Game game, @Nullable Integer profile, Paging paging) {
        List<StoredServerKey> found = database.read(game, keys::findEvery).stream()
                .filter(key -> profile == null || key.announced().host().id() == profile)
                .toList();
        return paging.slice(found, Long.class, StoredServerKey::number)
                .map(key -> new Item(
                        key.view(), key.announced().host(), key.announced().trusted()));
    }

    public void revoke(Game game, String id) {
        database.change(game, () -> {
            ServerKey key = require(id).announced();
            locks.lockAccountOf(key.host().id());
            // Its host may have revoked it before the lock.
            keys.delete(require(id));
            announcer.announceAfterCommit(game, id);
            audit.record(
                    Actor.operator(game),
                    "revoke-key",
                    "server-key:" + id,
                    new Details(key.address(), key.host().id()));
        });
    }

    private StoredServerKey require(String id) {
        return keys.findByHash(id)
                .orElseThrow(() -> Refusal.notFound("There is no server key " + InputChecks.quote(id) + "."));
    }
}
