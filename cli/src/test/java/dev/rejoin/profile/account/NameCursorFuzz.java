package dev.rejoin.profile.account;

import dev.rejoin.cli.fuzz.PlatformFuzz;
import dev.rejoin.cli.fuzz.Target;
import dev.rejoin.contracts.api.Json;
import java.util.List;

/** The cursor of a search by name. */
public final class NameCursorFuzz {
    private NameCursorFuzz() {}

    public static List<Target> targets() {
        return List.of(Target.of(
                "name-cursor",
                sample -> PlatformFuzz.cursor(sample, ProfileService.NamePlace.class),
                Json.bytes(new ProfileService.NamePlace("zoë", 7))));
    }
}
