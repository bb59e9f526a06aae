package dev.rejoin.platform;

import static dev.rejoin.fuzz.Checks.decodesAndEncodes;

import dev.rejoin.fuzz.Target;
import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.testkit.CursorChecks;
import java.util.List;

/** The cursors that clients send back. */
final class CursorFuzz {
    private CursorFuzz() {}

    static List<Target> targets() {
        return List.of(
                Target.ofText(
                        "event-cursor",
                        sample -> decodesAndEncodes(sample.utf8(), Mailboxes.Cursor::parse, Mailboxes.Cursor::text)
                                .isPresent(),
                        "0af3-512"),
                Target.ofText(
                        "page-cursor",
                        sample -> CursorChecks.cursor(sample, Long.class)
                                || CursorChecks.cursor(sample, Integer.class)
                                || CursorChecks.cursor(sample, String.class),
                        "7",
                        "\"thug2\""));
    }
}
