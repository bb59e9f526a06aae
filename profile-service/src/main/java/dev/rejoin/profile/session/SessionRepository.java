package dev.rejoin.profile.session;

import dev.rejoin.contracts.session.ClientKind;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

interface SessionRepository extends Repository<StoredSession, String> {
    /** Last seen by {@code :since}, even with our downtime left out. */
    String IDLE_COMPANION = """
            client = 'COMPANION' AND closed_for IS NULL AND last_seen <= :since AND last_seen + coalesce(
                (SELECT sum(ended_at - started_at) FROM profile.downtime WHERE ended_at > last_seen), '0') <= :since
            """;

    /** With its profile's name. */
    record Named(StoredSession session, String name) {
        String id() {
            return session.getId();
        }
    }

    StoredSession save(StoredSession session);

    Optional<StoredSession> findById(String id);

    List<StoredSession> findByAccountIdAndClosedForIsNullOrderByLastSeen(long accountId);

    List<StoredSession> findByClientAndClosedForIsNull(ClientKind client);

    /** Everyone's, or those of one profile's account. */
    @Query("""
            select new dev.rejoin.profile.session.SessionRepository$Named(s, p.name)
            from StoredSession s join Profile p on p.id = s.profileId
            where s.closedFor is null and s.id > :after
                and (:profile is null or s.accountId = (select own.accountId from Profile own where own.id = :profile))
            order by s.id limit :rows
            """)
    List<Named> findOpen(@Nullable Integer profile, String after, int rows);

    @NativeQuery(
            "SELECT * FROM profile.session WHERE closed_for IS NULL AND CAST(address AS inet) <<= CAST(:range AS inet)")
    List<StoredSession> findOpenIn(String range);

    /** Of two that close a session at once, the first gives the reason. */
    @Modifying
    @Query("update StoredSession set closedFor = :reason, lastSeen = :now where id = :id and closedFor is null")
    int close(String id, String reason, Instant now);

    @Modifying
    @Query("update StoredSession set lastSeen = :now where id = :id and closedFor is null")
    void markSeen(String id, Instant now);

    @Modifying
    @Query("delete from StoredSession where id = :id")
    void forget(String id);

    @Modifying
    @Query("delete from StoredSession where closedFor is not null and lastSeen < :before")
    void forgetClosed(Instant before);

    @NativeQuery("SELECT EXISTS (SELECT FROM profile.session WHERE id = :id AND " + IDLE_COMPANION + ")")
    boolean isIdleCompanion(String id, Instant since);

    @Modifying
    @NativeQuery("DELETE FROM profile.session WHERE " + IDLE_COMPANION)
    void forgetIdleCompanions(Instant since);

    /** Rejoin is taken to have been down since its last sign of life. */
    @Modifying
    @NativeQuery("""
            INSERT INTO profile.downtime (started_at, ended_at)
            SELECT last_sign, :now
            FROM greatest((SELECT max(last_seen) FROM profile.session), (SELECT max(ended_at) FROM profile.downtime)) last_sign
            WHERE last_sign < :now ON CONFLICT DO NOTHING
            """)
    void recordDowntime(Instant now);

    @Modifying
    @NativeQuery("DELETE FROM profile.downtime WHERE ended_at < (SELECT min(last_seen) FROM profile.session)")
    void forgetOldDowntime();
}
