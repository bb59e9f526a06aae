package dev.rejoin.profile.session;

import dev.rejoin.platform.live.ClientKind;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

interface SessionRepository extends Repository<StoredSession, String> {
    StoredSession save(StoredSession session);

    Optional<StoredSession> findById(String id);

    List<StoredSession> findByAccountIdAndClosedForIsNullOrderByLastSeen(long accountId);

    List<StoredSession> findByClientAndClosedForIsNull(ClientKind client);

    /** Of two that close a session at once, the first gives the reason. */
    @Modifying
    @Query("update StoredSession set closedFor = :reason, lastSeen = :now where id = :id and closedFor is null")
    int close(String id, String reason, Instant now);

    @Modifying
    @Query("update StoredSession set lastSeen = :now where id = :id and closedFor is null")
    void markSeen(String id, Instant now);

    @Modifying
    @Query("delete from StoredSession where client = :client and closedFor is null and lastSeen < :before")
    void forgetUnseen(ClientKind client, Instant before);

    @Modifying
    @Query("delete from StoredSession where id = :id")
    void forget(String id);

    @Modifying
    @Query("delete from StoredSession where closedFor is not null and lastSeen < :before")
    void forgetClosed(Instant before);

    /** Takes the time since any session was last seen off the idle time of every companion. */
    @Modifying
    @NativeQuery("""
            UPDATE profile.session SET last_seen = last_seen + (:now - (SELECT max(last_seen) FROM profile.session))
            WHERE client = 'COMPANION' AND closed_for IS NULL
            """)
    void discountDowntime(Instant now);
}
