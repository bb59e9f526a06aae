package dev.rejoin.testkit;

import static dev.rejoin.fuzz.Checks.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.fuzz.Sample;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** What the fuzz targets of page cursors share. */
public final class CursorChecks {
    private CursorChecks() {}

    /** The sample is tried as a cursor, and as the JSON inside one. A cursor that is taken is one that we would write. */
    public static <P> boolean cursor(Sample sample, Class<P> type) throws Exception {
        boolean accepted = false;
        for (String cursor : List.of(sample.latin1(), cursorOf(sample))) {
            Optional<P> place =
                    unlessRefused(Refusal.class, () -> Paging.of(1, cursor).place(type));
            place.ifPresent(read -> {
                assertThat(Paging.of(1, null).page(List.of(1, 2), row -> read).next())
                        .isEqualTo(cursor);
                assertThat(read.toString()).doesNotContain("\0");
            });
            accepted |= place.isPresent();
        }
        return accepted;
    }

    public static String cursorOf(Sample json) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(json.bytes());
    }
}
