package dev.rejoin.wire.gamespy.gp;

import java.time.YearMonth;

/** A birthday is one number: the day in its top byte, then the month, then two bytes of year. Day and month may be 0. */
public final class Birthdays {
    private static final int FIRST_YEAR = 1900;
    private static final int LAST_YEAR = 2078;

    private Birthdays() {}

    /** A client fails an assertion over a profile with any other. */
    public static boolean isValid(String birthday) {
        if (!birthday.matches("[0-9]{1,9}")) {
            return false;
        }
        int date = Integer.parseInt(birthday);
        int day = date >> 24;
        int month = (date >> 16) & 0xff;
        int year = date & 0xffff;
        return year >= FIRST_YEAR
                && year <= LAST_YEAR
                && month <= 12
                && day <= (month == 0 ? 0 : YearMonth.of(year, month).lengthOfMonth());
    }
}
