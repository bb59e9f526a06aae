package dev.rejoin.motd.audit;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

interface AuditRepository extends Repository<AuditRow, Long> {
    /** An empty action or target stands for any. */
    @Query("""
            SELECT a FROM AuditRow a WHERE a.number < :before AND :action IN ('', a.action) AND :target IN ('', a.target)
            ORDER BY a.number DESC
            """)
    List<AuditRow> findLatest(long before, String action, String target, Limit limit);

    /** Every replica is given each entry, at the same moment. */
    @Modifying
    @Query("""
            INSERT INTO AuditRow (entryId, at, action, target, details) VALUES (:id, :at, :action, :target, :details)
            ON CONFLICT (entryId) DO NOTHING
            """)
    void addIfAbsent(String id, Instant at, String action, @Nullable String target, String details);
}
