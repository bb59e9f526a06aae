package dev.rejoin.profile.friend;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;

/** One entry on a profile's friend list. Each side of a pair has its own. Writers hold the locks of both accounts. */
@Entity
@IdClass(Friendship.Key.class)
class Friendship {
    @Id
    int profileId;

    @Id
    int otherId;

    @Enumerated(EnumType.STRING)
    FriendState state;

    record Key(int profileId, int otherId) {}
}
