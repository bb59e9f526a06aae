package dev.rejoin.lobby.room;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rejoin.platform.api.ProfileView;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An item of a room's member list: a profile, or a guest in the shape of one. */
public record Occupant(
        @Nullable Integer id,
        String name,
        Map<String, String> data,
        @JsonProperty("protected") Map<String, String> protectedData,
        int rating,
        int rank,
        @Nullable Instant createdAt) {
    static Occupant of(ProfileView profile) {
        return new Occupant(
                profile.id(),
                profile.name(),
                profile.data(),
                profile.protectedData(),
                profile.rating(),
                profile.rank(),
                profile.createdAt());
    }

    static Occupant of(Guest guest) {
        return new Occupant(null, guest.ref().name(), Map.of(), Map.of(), 0, 0, null);
    }
}
