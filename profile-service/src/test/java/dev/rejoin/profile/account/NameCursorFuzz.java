package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.fuzz.Target;
import dev.rejoin.testkit.CursorChecks;
import java.util.List;

/** The cursor of a search by name. */
final class NameCursorFuzz {
    private NameCursorFuzz() {}

    static List<Target> targets() {
        return List.of(Target.of(
                "name-cursor",
                sample -> CursorChecks.cursor(sample, ProfileService.NamePlace.class),
                Json.bytes(new ProfileService.NamePlace("zoë", 7))));
    }
}
