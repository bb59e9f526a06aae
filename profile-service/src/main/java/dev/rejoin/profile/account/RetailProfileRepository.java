package dev.rejoin.profile.account;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

interface RetailProfileRepository extends Repository<RetailAttributes, Integer> {
    String SELECT = """
            select new dev.rejoin.profile.account.RetailProfile(a, p, r)
            from Profile p join Account a on a.id = p.accountId left join RetailAttributes r on r.profileId = p.id
            """;
    Pattern UNIQUE_NICK = Pattern.compile("[!-~&&[^\\\\,]]{1," + RetailProfile.UNIQUE_NICK_LENGTH + "}");

    RetailAttributes saveAndFlush(RetailAttributes attributes);

    @Query(SELECT + "where p.id in :ids order by p.id")
    List<RetailProfile> findByProfiles(Collection<Integer> ids);

    @Query(SELECT + "where a.id = :accountId order by p.id")
    List<RetailProfile> findByAccount(long accountId);

    @Query(SELECT + "where a.emailKey = :emailKey order by p.id")
    List<RetailProfile> findByEmailKey(String emailKey);

    /** The expression is that of the index. */
    @Query(SELECT + "where lower(collate(r.uniqueNick as `C`)) = :key")
    Optional<RetailProfile> findByUniqueNickKey(String key);

    @Query(SELECT + "where p.nameKey >= :from and p.nameKey < :until order by p.nameKey, p.id limit 100")
    List<RetailProfile> findByNameKeyRange(String from, String until);

    default Optional<RetailProfile> findByProfile(int id) {
        return findByProfiles(List.of(id)).stream().findFirst();
    }

    /** The first profile of the account that has this email. */
    default Optional<RetailProfile> findFirstOfEmail(String email) {
        return findByEmailKey(Account.keyOf(email)).stream().findFirst();
    }

    default RetailProfile require(int id) {
        return findByProfile(id).orElseThrow(() -> Profile.unknown(id));
    }

    default Optional<RetailProfile> findByUniqueNick(String uniqueNick) {
        return Optional.of(uniqueNick.strip())
                .filter(UNIQUE_NICK.asMatchPredicate())
                .flatMap(valid -> findByUniqueNickKey(valid.toLowerCase(Locale.ROOT)));
    }

    /** For a login, whose entities were read outside the write. */
    @Modifying
    @NativeQuery("""
            INSERT INTO profile.retail_profile (profile_id, nick) VALUES (:id, :nick)
            ON CONFLICT (profile_id) DO UPDATE SET nick = excluded.nick
            """)
    void rememberNick(int id, String nick);
}
