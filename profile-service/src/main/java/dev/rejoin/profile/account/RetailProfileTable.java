package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.wire.gamespy.gp.GpText;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What GameSpy games add to a profile. Writers hold its account's lock. */
@Component
class RetailProfileTable {
    private static final Pattern UNIQUE_NICK = Pattern.compile("[!-~&&[^\\\\,]]{1," + GpText.UNIQUE_NICK_LENGTH + "}");

    private final JdbcClient sql;

    RetailProfileTable(JdbcClient sql) {
        this.sql = sql;
    }

    /** Oldest first. */
    List<RetailProfile> ofAccount(long accountId) {
        return rows("p.account_id = ?", accountId);
    }

    List<RetailProfile> byIds(Collection<Integer> ids) {
        return rows("p.id = ANY (?)", ids.stream().mapToInt(Integer::intValue).toArray());
    }

    RetailProfile require(int id) {
        return rows("p.id = ?", id).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("There is no profile " + id + "."));
    }

    Optional<RetailProfile> byUniqueNick(String uniqueNick) {
        return Optional.of(uniqueNick.strip())
                .filter(UNIQUE_NICK.asMatchPredicate())
                .flatMap(
                        valid -> rows("lower(r.unique_nick COLLATE \"C\") = ?", valid.toLowerCase(Locale.ROOT)).stream()
                                .findFirst());
    }

    void saveNick(int id, String nick) {
        set(id, "nick", nick);
    }

    void saveDetails(int id, Map<String, String> details) {
        set(id, "details", Json.text(details));
    }

    void saveUniqueNick(int id, String uniqueNick) {
        if (!UNIQUE_NICK.matcher(uniqueNick).matches()) {
            throw Refusal.invalid("A unique nick has 1 to %d ASCII characters, and no space, comma or backslash."
                    .formatted(GpText.UNIQUE_NICK_LENGTH));
        }
        try {
            set(id, "unique_nick", uniqueNick);
        } catch (DuplicateKeyException e) {
            throw WrongField.UNIQUE_NICK.refusal(ErrorCode.CONFLICT, "Another player has that unique nick.");
        }
    }

    private void set(int id, String column, String value) {
        sql.sql(
                        "INSERT INTO profile.retail_profile (profile_id, %1$s) VALUES (?, ?) ON CONFLICT (profile_id) DO UPDATE SET %1$s = excluded.%1$s"
                                .formatted(column))
                .params(id, value)
                .update();
    }

    private List<RetailProfile> rows(String condition, Object parameter) {
        return sql.sql(
                        "SELECT p.id, p.account_id, p.name, r.nick, r.unique_nick, coalesce(r.details, '{}') FROM profile.profile p"
                                + " LEFT JOIN profile.retail_profile r ON r.profile_id = p.id WHERE " + condition
                                + " ORDER BY p.id")
                .param(parameter)
                .query((row, index) -> new RetailProfile(
                        row.getInt(1),
                        row.getLong(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        new PairsJsonConverter().convertToEntityAttribute(row.getString(6))))
                .list();
    }
}
