package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.PlayerRef;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

public interface ProfileRepository extends Repository<Profile, Integer> {
    Profile save(Profile profile);

    Optional<Profile> findById(int id);

    @Query("select p.accountId from Profile p where p.id = :id")
    Optional<Long> findAccountId(int id);

    List<Profile> findByAccountIdOrderById(long accountId);

    @Query("select p from Profile p where p.id in :ids order by p.id")
    List<Profile> findAll(Collection<Integer> ids);

    /** A range of the index, which LIKE with a parameter would not use. */
    @NativeQuery("""
            SELECT * FROM profile.profile
            WHERE (name_key, id) > (:afterKey, :afterId) AND name_key >= :prefix AND name_key < :prefix || chr(1114111)
            ORDER BY name_key, id LIMIT :rows
            """)
    List<Profile> findByPrefix(String prefix, String afterKey, int afterId, int rows);

    default List<PlayerRef> refsOf(long accountId) {
        return findByAccountIdOrderById(accountId).stream().map(Profile::ref).toList();
    }

    default Profile requireFirstOf(long accountId) {
        return findByAccountIdOrderById(accountId).get(0);
    }

    default Profile require(int id) {
        return findById(id).orElseThrow(() -> Profile.unknown(id));
    }
}
