package dev.rejoin.profile.recovery;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A link that has been mailed. Only queries read and write it. */
@Entity
@Table(name = "mailed_link")
class StoredLink {
    @Id
    String hash;

    /** Null for taking an email back. */
    @Nullable
    Long accountId;

    Instant expiresAt;
}
