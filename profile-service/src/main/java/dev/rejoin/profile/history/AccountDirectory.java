package dev.rejoin.profile.history;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.role.Role;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.SqlTimes;
import dev.rejoin.profile.account.KnownAddresses;
import dev.rejoin.profile.sanction.SanctionKind;
import java.net.InetAddress;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Finds accounts for a moderator: the new ones, and those that share an address. */
@Service
public class AccountDirectory {
    private static final String ACCOUNTS = """
            SELECT a.id, (SELECT role FROM profile.role WHERE account_id = a.id) AS role,
                (SELECT min(created_at) FROM profile.profile WHERE account_id = a.id) AS created_at,
                ARRAY(SELECT id FROM profile.profile WHERE account_id = a.id ORDER BY id) AS profiles,
                ARRAY(SELECT name FROM profile.profile WHERE account_id = a.id ORDER BY id) AS names,
                ARRAY(SELECT address FROM profile.known_address WHERE account_id = a.id ORDER BY last_login DESC) AS addresses,
                ARRAY(SELECT kind FROM profile.sanction WHERE account_id = a.id AND (ends_at IS NULL OR ends_at > :now)) AS sanctions
            FROM profile.account a WHERE a.id < :before AND %s ORDER BY a.id DESC LIMIT :rows
            """;
    private static final String OWNER = "(SELECT account_id FROM profile.profile WHERE id = :key)";
    private static final String AT_ADDRESS =
            "a.id IN (SELECT account_id FROM profile.known_address WHERE address = :key)";
    private static final String SHARING_AN_ADDRESS = """
            a.id IN (SELECT other.account_id FROM profile.known_address own JOIN profile.known_address other USING (address)
                WHERE own.account_id = %s AND other.account_id <> own.account_id)
            """.formatted(OWNER);

    private final GameDatabase database;
    private final JdbcClient sql;
    private final Clock clock;

    /**
     * @param profiles the oldest first
     * @param addresses where it has logged in from, the latest first
     */
    public record Item(
            long id,
            List<PlayerRef> profiles,
            Instant createdAt,
            List<String> addresses,
            @Nullable Role role,
            boolean banned,
            boolean muted) {}

    AccountDirectory(GameDatabase database, JdbcClient sql, Clock clock) {
        this.database = database;
        this.sql = sql;
        this.clock = clock;
    }

    /** The newest first: all, the others at the addresses of a profile's account, or those at one address. */
    public Page<Item> list(Game game, @Nullable Integer sharingWith, @Nullable String address, Paging paging) {
        if (address == null) {
            return sharingWith == null
                    ? find(game, "true", 0, paging)
                    : find(game, SHARING_AN_ADDRESS, sharingWith, paging);
        }
        if (sharingWith != null) {
            throw Refusal.invalid("Give either 'sharingWith' or 'address', not both.");
        }
        InetAddress ip = IpAddresses.parseIp(address.replaceFirst("(?<=::)/64$", ""))
                .orElseThrow(() ->
                        Refusal.invalid("'address' must be an IP address, not " + InputChecks.quote(address) + "."));
        return find(game, AT_ADDRESS, IpAddresses.subscriber(ip), paging);
    }

    Optional<Item> ofProfile(Game game, int profileId) {
        return find(game, "a.id = " + OWNER, profileId, new Paging(1, null)).items().stream()
                .findFirst();
    }

    private Page<Item> find(Game game, String condition, Object key, Paging paging) {
        long before = paging.beforeId();
        return paging.page(
                database.read(
                        game,
                        () -> sql.sql(ACCOUNTS.formatted(condition))
                                .param("key", key)
                                .param("before", before)
                                .param("rows", paging.rowsToFetch())
                                .param("now", SqlTimes.time(clock.instant()))
                                .query((row, index) -> read(row))
                                .list()),
                Item::id);
    }

    private static Item read(ResultSet row) throws SQLException {
        Integer[] ids = (Integer[]) row.getArray("profiles").getArray();
        List<String> names = texts(row, "names");
        List<String> sanctions = texts(row, "sanctions");
        String role = row.getString("role");
        return new Item(
                row.getLong("id"),
                IntStream.range(0, ids.length)
                        .mapToObj(i -> new PlayerRef(ids[i], names.get(i)))
                        .toList(),
                SqlTimes.instant(row, "created_at"),
                texts(row, "addresses").stream().map(KnownAddresses::readable).toList(),
                role == null ? null : Role.valueOf(role),
                sanctions.contains(SanctionKind.BAN.name()),
                sanctions.contains(SanctionKind.MUTE.name()));
    }

    private static List<String> texts(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }
}
