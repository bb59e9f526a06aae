package dev.rejoin.profile.account;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.GameMeters;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.platform.db.DatabaseDiscovery;
import dev.rejoin.platform.db.GameDatabase;
import io.micrometer.core.instrument.Tags;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Moves sealed passwords from older keys to the newest, and says when the older ones are no longer needed. */
@Component
class SealingKeyRotation {
    private static final Logger log = LoggerFactory.getLogger(SealingKeyRotation.class);
    private static final int BATCH = 500;

    private final GameDatabase database;
    private final DatabaseDiscovery discovery;
    private final JdbcClient sql;
    private final SealingKeys keys;
    private final GameCatalogue catalogue;
    private final Map<String, Map<String, Long>> counts = new ConcurrentHashMap<>();
    private final Map<String, Long> writesWhenCounted = new ConcurrentHashMap<>();
    private boolean saidDone;

    private record Row(long id, String sealed, String hash) {}

    SealingKeyRotation(
            GameDatabase database,
            DatabaseDiscovery discovery,
            JdbcClient sql,
            SealingKeys keys,
            GameCatalogue catalogue,
            GameMeters meters) {
        this.database = database;
        this.discovery = discovery;
        this.sql = sql;
        this.keys = keys;
        this.catalogue = catalogue;
        for (String age : List.of("newest", "older", "missing")) {
            meters.gauge(
                    "rejoin.passwords.sealed", Tags.of("key", age), catalogue::hasDatabase, game -> count(game, age));
        }
    }

    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    void resealUnlessIdle() throws SQLException {
        if (keys.ids().size() > 1) {
            // A database that has not been found yet must not pass for one that needs no older key.
            discovery.prepareAll();
        }
        Independently.forEach(catalogue.withDatabase(), this::resealUnlessIdle);
    }

    /** Only a write can seal a password. During a rotation that may be another replica's, so then every game is visited. */
    private void resealUnlessIdle(Game game) {
        long writes = database.writesTo(game);
        if (keys.ids().size() > 1 || writesWhenCounted.getOrDefault(game.id(), -1L) != writes) {
            reseal(game);
            writesWhenCounted.put(game.id(), writes);
        }
    }

    void reseal(Game game) {
        keys.ids().stream().skip(1).forEach(older -> moveFrom(game, older));
        counts.put(game.id(), database.read(game, this::countByAge));
        boolean done =
                keys.ids().size() > 1 && catalogue.withDatabase().stream().allMatch(each -> count(each, "older") == 0);
        if (done && !saidDone) {
            log.info("No password needs an older sealing key. All keys but the first can be removed.");
        }
        saidDone = done;
    }

    private Map<String, Long> countByAge() {
        Map<String, Long> byAge = new HashMap<>();
        sql.sql(
                        "SELECT left(sealed_password, 8), count(*) FROM profile.account WHERE sealed_password IS NOT NULL GROUP BY 1")
                .query(row -> {
                    byAge.merge(ageOf(row.getString(1)), row.getLong(2), Long::sum);
                });
        return byAge;
    }

    /** Not a number until it has been counted, as 0 would say that a key can go. */
    private double count(Game game, String age) {
        Map<String, Long> known = counts.get(game.id());
        return known == null ? Double.NaN : known.getOrDefault(age, 0L).doubleValue();
    }

    private String ageOf(String keyId) {
        return switch (keys.ids().indexOf(keyId)) {
            case -1 -> "missing";
            case 0 -> "newest";
            default -> "older";
        };
    }

    private void moveFrom(Game game, String keyId) {
        List<Row> rows;
        do {
            rows = database.read(
                    game,
                    () -> sql.sql("""
        SELECT id, sealed_password, coalesce(retail_hash, password_hash) FROM profile.account
        WHERE sealed_password IS NOT NULL AND left(sealed_password, 8) = ? LIMIT ?
        """)
                            .params(keyId, BATCH)
                            .query((row, index) -> new Row(row.getLong(1), row.getString(2), row.getString(3)))
                            .list());
            rows.forEach(row -> move(game, row));
        } while (rows.size() == BATCH);
    }

    /** A password that has changed meanwhile is left alone, and a damaged one is dropped. */
    private void move(Game game, Row row) {
        String resealed = keys.open(row.sealed(), row.hash())
                .map(password -> keys.seal(password, row.hash()))
                .orElse(null);
        database.change(
                game,
                () -> sql.sql("UPDATE profile.account SET sealed_password = ? WHERE id = ? AND sealed_password = ?")
                        .param(resealed)
                        .param(row.id())
                        .param(row.sealed())
                        .update());
    }
}
