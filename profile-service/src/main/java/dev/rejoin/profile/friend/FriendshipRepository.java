package dev.rejoin.profile.friend;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

public interface FriendshipRepository extends Repository<Friendship, Friendship.Key> {
    List<Friendship> findByProfileId(int owner);

    int countByProfileIdAndStateIn(int owner, FriendState... states);

    @Query("select state from Friendship where profileId = :owner and otherId = :other")
    @Nullable
    FriendState state(int owner, int other);

    @Query("select otherId from Friendship where profileId = :owner and state = FRIEND")
    List<Integer> friendsOf(int owner);

    @Query("select profileId from Friendship where otherId = :other")
    List<Integer> ownersListing(int other);

    @Modifying
    @NativeQuery("""
            INSERT INTO profile.friendship (profile_id, other_id, state) VALUES (:owner, :other, :#{#state.name()})
            ON CONFLICT (profile_id, other_id) DO UPDATE SET state = excluded.state
            """)
    void put(int owner, int other, FriendState state);

    @Modifying
    @Query("delete from Friendship where profileId = :owner and otherId = :other")
    int delete(int owner, int other);

    default boolean areFriends(int one, int another) {
        return state(one, another) == FriendState.FRIEND;
    }
}
