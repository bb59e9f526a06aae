package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.limit.DataLimits;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.sanction.MuteExemptPairs;
import dev.rejoin.platform.limit.Limits;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules for what a player may enter in an account and its profiles. */
final class AccountFields {
    /** The one pair that is shown as a name. */
    private static final String CLAN = "clan";

    private static final Pattern EMAIL = Pattern.compile("[^@\\s]+@[^@\\s]+");

    private AccountFields() {}

    static String email(@Nullable String value, Limits limits) {
        String email =
                InputChecks.line("email", InputChecks.required("email", value).strip(), limits.of(Limit.EMAIL_LENGTH));
        if (!EMAIL.matcher(email).matches()) {
            throw Refusal.invalid("'email' must have the form name@domain.");
        }
        return email;
    }

    static String password(String field, @Nullable String value, Limits limits) {
        return InputChecks.line(field, value, limits.of(Limit.PASSWORD_LENGTH));
    }

    static String newPassword(String field, @Nullable String value, Limits limits) {
        return InputChecks.newPassword(field, value, limits.of(Limit.PASSWORD_LENGTH));
    }

    static Map<String, String> data(
            Map<String, String> current, @Nullable Map<String, @Nullable String> changes, Limits limits) {
        Map<String, String> data =
                new TreeMap<>(InputChecks.pairs("data", current, changes, DataLimits.from(limits::of)));
        data.computeIfPresent(
                CLAN,
                (key, clan) -> clan.isEmpty() || clan.equals(current.get(CLAN))
                        ? clan
                        : InputChecks.name("data.clan", clan, limits.of(Limit.DATA_VALUE_LENGTH)));
        return data;
    }

    /** Whether a change is one that a muted player may not make. */
    static boolean addsWords(Map<String, String> before, Map<String, String> after) {
        return after.entrySet().stream()
                .filter(pair -> !pair.getValue().equals(before.get(pair.getKey())))
                .anyMatch(pair -> !MuteExemptPairs.isKey(pair.getKey()) || !MuteExemptPairs.isValue(pair.getValue()));
    }

    static String nick(@Nullable String value, Limits limits) {
        int maxLength = Math.min(RetailProfile.NICK_LENGTH, limits.of(Limit.NAME_LENGTH));
        // Only spaces are trimmed: a last byte 0xA0 may be half of a letter in the game's own encoding.
        String nick = InputChecks.line("nick", value, maxLength).strip();
        InputChecks.name("nick", nick, maxLength);
        if (nick.contains("@")) {
            throw Refusal.invalid("A nick cannot have an @, as a login would end it there.");
        }
        return nick;
    }
}
