package dev.rejoin.lobby.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ServerRosterTest {
    @Test
    void admissionsAreBoundedButKeepTheHostAndThoseWhoPlay() {
        ServerRoster roster = new ServerRoster(List.of(), List.of());
        for (int id = 1; id <= 10; id++) {
            roster = roster.admit(new ServerRoster.Admission(id, "session" + id, false), 1, 3)
                    .withRows(List.of(new ServerRoster.Row(2, "Stays", null, false)));
        }
        assertThat(roster.admitted())
                .extracting(ServerRoster.Admission::profileId)
                .containsExactly(1, 2, 8, 9, 10);
    }
}
