package dev.rejoin.lobby.room;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rejoin.contracts.api.ProfileView;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An item of a room's member list: a profile, or a guest in the shape of one. */
public record RoomMemberView(
        @Nullable Integer id,
        String name,
        Map<String, String> data,
        @JsonProperty("protected") Map<String, String> protectedData,
        int rating,
        int rank,
        @Nullable Instant createdAt) {
    static RoomMemberView of(ProfileView profile) {
        return new RoomMemberView(
                profile.id(),
                profile.name(),
                profile.data(),
                profile.protectedData(),
                profile.rating(),
                profile.rank(),
                profile.createdAt());
    }

    static RoomMemberView of(Guest guest) {
        return new RoomMemberView(null, guest.ref().name(), Map.of(), Map.of(), 0, 0, null);
    }
}
