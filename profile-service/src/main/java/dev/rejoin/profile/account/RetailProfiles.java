package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.DataLimits;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reading, finding, adding and editing profiles as GameSpy games do. Their namespaces play no part. */
@Service
public class RetailProfiles {
    public static final String PUBLIC_MASK = "publicmask";
    /** Others see each of these only if its bit is in the owner's mask. */
    private static final Map<String, Integer> MASKED =
            Map.of("homepage", 1, "zipcode", 2, "countrycode", 4, "birthday", 8, "sex", 16);

    private static final Set<String> OPEN = Set.of("firstname", "lastname", "icquin", "aim", "pic", "loc");

    private final GameDatabase database;
    private final RetailProfileRepository repository;
    private final RetailNicks nicks;
    private final AccountLocks locks;
    private final Sanctions sanctions;
    private final Limits limits;

    RetailProfiles(
            GameDatabase database,
            RetailProfileRepository repository,
            RetailNicks nicks,
            AccountLocks locks,
            Sanctions sanctions,
            Limits limits) {
        this.database = database;
        this.repository = repository;
        this.nicks = nicks;
        this.locks = locks;
        this.sanctions = sanctions;
        this.limits = limits;
    }

    public RetailProfile get(Game game, int id) {
        return database.read(game, () -> repository.require(id));
    }

    /** Those of a profile's details that the caller may see. Only the owner's have the email. */
    public Map<String, String> detailsFor(Caller caller, RetailProfile profile) {
        Map<String, String> shown = new TreeMap<>(profile.attributes().details);
        if (profile.accountId() == caller.accountId()) {
            Optional.ofNullable(profile.account().email()).ifPresent(email -> shown.put("email", email));
        } else {
            String mask = shown.getOrDefault(PUBLIC_MASK, "");
            long bits = mask.matches("-?[0-9]{1,10}") ? Long.parseLong(mask) : 0;
            shown.keySet().removeIf(key -> !OPEN.contains(key) && (bits & MASKED.getOrDefault(key, 0)) == 0);
        }
        return shown;
    }

    public List<RetailProfile> byIds(Game game, Collection<Integer> ids) {
        return database.read(game, () -> repository.findByProfiles(ids));
    }

    public Optional<RetailProfile> byUniqueNick(Game game, String uniqueNick) {
        return database.read(game, () -> repository.findByUniqueNick(uniqueNick));
    }

    /** The account's first profile. Its other nicks stay its own business. */
    public Optional<RetailProfile> byEmail(Game game, String email) {
        String checked = InputChecks.line("email", email, limits.of(Limit.EMAIL_LENGTH));
        return database.read(game, () -> repository.findFirstOfEmail(checked));
    }

    public List<RetailProfile> byPrefix(Game game, String nick) {
        String prefix = Profile.keyOf(InputChecks.line("nick", nick, limits.of(Limit.NAME_LENGTH)));
        String end = prefix + Character.toString(Character.MAX_CODE_POINT);
        return database.read(game, () -> repository.findByNameKeyRange(prefix, end)).stream()
                .sorted(Comparator.comparing(RetailProfile::id))
                .toList();
    }

    /** Takes {@code nick}, {@code uniquenick} and the details, and passes over other keys. An empty detail is removed. */
    public void update(Caller caller, Map<String, String> changes) {
        Map<String, @Nullable String> details = new HashMap<>();
        changes.forEach((key, value) -> {
            if (OPEN.contains(key) || MASKED.containsKey(key) || key.equals(PUBLIC_MASK)) {
                details.put(key, value.isEmpty() ? null : value);
            }
        });
        if (caller.game().gamespy().profiles().sharedAccount() && changes.containsKey("uniquenick")) {
            throw Refusal.forbidden("All players of this game share this account, and may log in by its unique nick.");
        }
        locks.editProfile(caller, locked -> {
            RetailProfile profile = repository.require(caller.profileId());
            RetailAttributes attributes = profile.attributes();
            Map<String, String> merged =
                    InputChecks.pairs("profile", attributes.details, details, DataLimits.from(limits::of));
            String uniqueNick = changes.get("uniquenick");
            if (AccountFields.addsWords(attributes.details, merged)
                    || (uniqueNick != null && !uniqueNick.equals(attributes.uniqueNick))) {
                sanctions.requireNotMuted(caller.game(), caller.accountId());
            }
            attributes.details = merged;
            if (uniqueNick != null) {
                nicks.setUniqueNick(profile, uniqueNick);
            }
            if (changes.containsKey("nick")) {
                nicks.rename(caller.game(), profile, AccountFields.nick(changes.get("nick"), limits));
            }
            return repository.saveAndFlush(attributes);
        });
    }

    /** Gives the new profile's id. */
    public int add(Caller caller, @Nullable String nick) {
        String checked = AccountFields.nick(nick, limits);
        return locks.editProfile(
                        caller, locked -> nicks.add(caller.game(), locked.account(), checked, caller.address()))
                .id();
    }
}
