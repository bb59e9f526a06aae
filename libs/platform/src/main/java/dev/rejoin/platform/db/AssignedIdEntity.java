package dev.rejoin.platform.db;

import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.PostLoad;
import jakarta.persistence.PostPersist;
import jakarta.persistence.Transient;
import org.springframework.data.domain.Persistable;

/** An entity whose id the database does not generate. Spring Data would otherwise SELECT each new one before saving it. */
@MappedSuperclass
public abstract class AssignedIdEntity<I> implements Persistable<I> {
    @Transient
    private boolean stored;

    @Override
    public boolean isNew() {
        return !stored;
    }

    @PostLoad
    @PostPersist
    void markStored() {
        stored = true;
    }
}
