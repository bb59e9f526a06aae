package dev.rejoin.lobby.adapter.gamespy.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import dev.rejoin.wire.gamespy.BackslashPairs;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A status of version 1 in several datagrams. */
final class StatusPartsFuzz {
    private StatusPartsFuzz() {}

    static List<Target> targets() {
        return List.of(Target.ofText(
                "status-parts",
                StatusPartsFuzz::status,
                "\\b\\2\\final\\\\queryid\\7.2" + Sample.GAP + "\\a\\1\\queryid\\7.1",
                "\\a\\1" + Sample.GAP + "\\final\\"));
    }

    /** The whole has only pairs that a part had, and none of the framing. */
    private static boolean status(Sample sample) {
        StatusParts parts = new StatusParts();
        Set<BackslashPairs.Pair> sent = new HashSet<>();
        for (Sample datagram : sample.parts()) {
            BackslashPairs part = BackslashPairs.decode(datagram.bytes());
            sent.addAll(BackslashPairs.parse(part.text()).list());
            Optional<BackslashPairs> whole = parts.add(part);
            if (whole.isPresent()) {
                assertThat(whole.get().list()).allMatch(sent::contains);
                assertThat(whole.get().toMap()).doesNotContainKeys("queryid", "final");
                return true;
            }
        }
        return false;
    }
}
