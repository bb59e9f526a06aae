package dev.rejoin.motd.status;

import jakarta.persistence.LockModeType;
import java.util.Optional;

interface NoticeRepository extends org.springframework.data.repository.Repository<Notice, Integer> {
    Optional<Notice> findById(int id);

    @org.springframework.data.jpa.repository.Lock(LockModeType.PESSIMISTIC_WRITE)
    Notice findLockedById(int id);
}
