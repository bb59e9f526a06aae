package dev.rejoin.match.rating;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Refusal;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** All time, or one UTC month. The code is what the database holds: 0, or a number such as 202612. */
public record Period(int code) {
    public static final Period ALL_TIME = new Period(0);

    private static final Pattern MONTH = Pattern.compile("[0-9]{4}-(0[1-9]|1[0-2])");

    public static Period monthOf(Instant instant) {
        return of(YearMonth.from(instant.atOffset(ZoneOffset.UTC)));
    }

    public static Period parse(@Nullable String text, Instant now) {
        if (text == null || text.equals("all")) {
            return ALL_TIME;
        }
        if (text.equals("month")) {
            return monthOf(now);
        }
        if (!MONTH.matcher(text).matches()) {
            throw Refusal.invalid(
                    "'period' must be all, month or a month such as 2026-12, not " + Input.quote(text) + ".");
        }
        return of(YearMonth.parse(text));
    }

    private static Period of(YearMonth month) {
        return new Period(month.getYear() * 100 + month.getMonthValue());
    }
}
