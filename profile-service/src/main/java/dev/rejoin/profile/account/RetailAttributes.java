package dev.rejoin.profile.account;

import dev.rejoin.platform.db.AssignedIdEntity;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What GameSpy games add to a profile. Writers hold its account's lock. */
@Entity
@Table(name = "retail_profile")
class RetailAttributes extends AssignedIdEntity<Integer> {
    @Id
    private int profileId;

    /** What a game last logged in with, which still logs in after the profile is renamed. */
    @Nullable
    String nick;

    @Nullable
    String uniqueNick;

    /** Such as {@code firstname}, under the protocol's keys. */
    @Convert(converter = PairsJsonConverter.class)
    Map<String, String> details = Map.of();

    RetailAttributes() {}

    RetailAttributes(int profileId) {
        this.profileId = profileId;
    }

    @Override
    public Integer getId() {
        return profileId;
    }
}
