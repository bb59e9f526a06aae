package dev.rejoin.match.rating;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** All time, or one UTC month. The code is what the database holds: 0, or a number such as 202612. */
public record BoardPeriod(int code) {
    public static final BoardPeriod ALL_TIME = new BoardPeriod(0);

    private static final Pattern MONTH = Pattern.compile("[0-9]{4}-(0[1-9]|1[0-2])");

    public static BoardPeriod monthOf(Instant instant) {
        return of(YearMonth.from(instant.atOffset(ZoneOffset.UTC)));
    }

    public static BoardPeriod parse(@Nullable String text, Instant now) {
        if (text == null || text.equals("all")) {
            return ALL_TIME;
        }
        if (text.equals("month")) {
            return monthOf(now);
        }
        if (!MONTH.matcher(text).matches()) {
            throw Refusal.invalid(
                    "'period' must be all, month or a month such as 2026-12, not " + InputChecks.quote(text) + ".");
        }
        return of(YearMonth.parse(text));
    }

    private static BoardPeriod of(YearMonth month) {
        return new BoardPeriod(month.getYear() * 100 + month.getMonthValue());
    }
}
