package dev.rejoin.motd.status;

import jakarta.persistence.LockModeType;
import java.util.Optional;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.repository.Repository;

interface GameStatusRepository extends Repository<GameStatus, Integer> {
    Optional<GameStatus> findById(int id);

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    GameStatus findLockedById(int id);
}
