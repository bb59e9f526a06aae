package dev.rejoin.profile.session;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.SessionActivity;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.account.PasswordProof;
import dev.rejoin.profile.account.Profile;
import dev.rejoin.profile.account.ProfileSummaries;
import dev.rejoin.profile.friend.BlockRepository;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Makes an {@link OnlinePlayer}. A login has read the profile already, and that reading stands for as long as the
 * account's revision does, which rises with every change to its profiles or blockers.
 */
@Component
class OnlinePlayerLoader {
    private final GameDatabase database;
    private final JdbcClient sql;
    private final BlockRepository blocks;

    /** The logins under way on this replica, by session id. */
    private final Map<String, PasswordProof> logins = new ConcurrentHashMap<>();

    OnlinePlayerLoader(GameDatabase database, JdbcClient sql, BlockRepository blocks) {
        this.database = database;
        this.sql = sql;
        this.blocks = blocks;
    }

    /** Keeps what a login has read while it opens its session, as any thread may be the one to publish that. */
    void duringLogin(LiveSession session, PasswordProof proof, Runnable open) {
        logins.put(session.id(), proof);
        try {
            open.run();
        } finally {
            logins.remove(session.id());
        }
    }

    /** Inside the write that changes a profile or its blockers, which holds the account's lock. */
    void raiseRevision(int profileId) {
        sql.sql("""
                UPDATE profile.account SET revision = revision + 1
                WHERE id = (SELECT account_id FROM profile.profile WHERE id = ?)
                """).param(profileId).update();
    }

    /** The profile as the session's login read it, if that login is under way and nothing has changed since. */
    Optional<Profile> unchangedSinceLogin(Game game, LiveSession session) {
        return Optional.ofNullable(logins.get(session.id()))
                .filter(proof -> database.read(game, () -> hasRevision(session.accountId(), proof.accountRevision())))
                .map(PasswordProof::profile);
    }

    @Nullable
    OnlinePlayer load(Game game, LiveSession first) {
        List<SessionActivity> activities = List.of(SessionActivity.of(first));
        Optional<Profile> known = unchangedSinceLogin(game, first);
        if (known.isEmpty()) {
            return load(game, first.profileId(), activities);
        }
        return database.read(game, () -> playerOf(known.get(), activities));
    }

    /** One query and no JPA session, as after a restart or a failover it runs for every player at once. */
    @Nullable
    OnlinePlayer load(Game game, int profileId, List<SessionActivity> activities) {
        return database.read(
                        game,
                        () -> sql.sql("SELECT " + ProfileSummaries.COLUMNS
                                        + ", p.account_id, ARRAY(SELECT account_id FROM profile.block WHERE blocked_account_id = p.account_id)"
                                        + " FROM profile.profile p WHERE id = ?")
                                .param(profileId)
                                .query((row, number) -> new OnlinePlayer(
                                        ProfileSummaries.read(row),
                                        row.getLong(6),
                                        Set.of((Long[]) row.getArray(7).getArray()),
                                        activities))
                                .optional())
                .orElse(null);
    }

    private OnlinePlayer playerOf(Profile profile, List<SessionActivity> activities) {
        return new OnlinePlayer(
                profile.summary(), profile.accountId(), blocks.blockersOf(profile.accountId()), activities);
    }

    private boolean hasRevision(long accountId, long revision) {
        return sql.sql("SELECT EXISTS (SELECT FROM profile.account WHERE id = ? AND revision = ?)")
                .params(accountId, revision)
                .query(Boolean.class)
                .single();
    }
}
