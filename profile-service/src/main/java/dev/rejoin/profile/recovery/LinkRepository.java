package dev.rejoin.profile.recovery;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

interface LinkRepository extends Repository<StoredLink, String> {
    @Modifying
    @Query("insert into StoredLink (hash, accountId, expiresAt) values (:hash, :accountId, :expiresAt)")
    void add(String hash, @Nullable Long accountId, Instant expiresAt);

    @Query("select coalesce(accountId, 0L) from StoredLink where hash = :hash and expiresAt > :now")
    Optional<Long> findAccountId(String hash, Instant now);

    @Modifying
    @Query("delete from StoredLink where hash = :hash and expiresAt > :now")
    int spend(String hash, Instant now);

    @Modifying
    @Query("delete from StoredLink where accountId = :accountId")
    void voidAllOf(long accountId);

    @Modifying
    @Query("delete from StoredLink where expiresAt <= :now")
    void deleteExpired(Instant now);
}
