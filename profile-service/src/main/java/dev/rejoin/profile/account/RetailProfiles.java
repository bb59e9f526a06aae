package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.wire.gamespy.gp.GpText;
import java.net.InetAddress;
import java.time.Clock;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

/** Reading, finding, adding and editing profiles as GameSpy games do. Their namespaces play no part. */
@Service
public class RetailProfiles {
    public static final String PUBLIC_MASK = "publicmask";
    /** Others see each of these only if its bit is in the owner's mask. */
    private static final Map<String, Integer> MASKED =
            Map.of("homepage", 1, "zipcode", 2, "countrycode", 4, "birthday", 8, "sex", 16);

    private static final Set<String> OPEN = Set.of("firstname", "lastname", "icquin", "aim", "pic", "loc");
    private static final int MAX_FOUND = 100;

    private final GameDatabase database;
    private final RetailProfileTable table;
    private final ProfileRepository profiles;
    private final AccountRepository accounts;
    private final AccountLocks locks;
    private final Sanctions sanctions;
    private final Limits limits;
    private final RateLimiter limiter;
    private final ApplicationEventPublisher publisher;
    private final Clock clock;

    RetailProfiles(
            GameDatabase database,
            RetailProfileTable table,
            ProfileRepository profiles,
            AccountRepository accounts,
            AccountLocks locks,
            Sanctions sanctions,
            Limits limits,
            RateLimiter limiter,
            ApplicationEventPublisher publisher,
            Clock clock) {
        this.database = database;
        this.table = table;
        this.profiles = profiles;
        this.accounts = accounts;
        this.locks = locks;
        this.sanctions = sanctions;
        this.limits = limits;
        this.limiter = limiter;
        this.publisher = publisher;
        this.clock = clock;
    }

    public RetailProfile get(Game game, int id) {
        return database.read(game, () -> table.require(id));
    }

    /** Those of a profile's details that the caller may see. Only the owner's have the email. */
    public Map<String, String> detailsFor(Caller caller, RetailProfile profile) {
        Map<String, String> shown = new TreeMap<>(profile.details());
        if (profile.accountId() == caller.accountId()) {
            database.read(caller.game(), () -> accounts.findById(caller.accountId()))
                    .map(Account::email)
                    .ifPresent(email -> shown.put("email", email));
        } else {
            String mask = shown.getOrDefault(PUBLIC_MASK, "");
            long bits = mask.matches("-?[0-9]{1,10}") ? Long.parseLong(mask) : 0;
            shown.keySet().removeIf(key -> !OPEN.contains(key) && (bits & MASKED.getOrDefault(key, 0)) == 0);
        }
        return shown;
    }

    public List<RetailProfile> byIds(Game game, Collection<Integer> ids) {
        return database.read(game, () -> table.byIds(ids));
    }

    public Optional<RetailProfile> byUniqueNick(Game game, String uniqueNick) {
        return database.read(game, () -> table.byUniqueNick(uniqueNick));
    }

    /** The account's first profile. Its other nicks stay its own business. */
    public Optional<RetailProfile> byEmail(Game game, String email) {
        String key = Account.keyOf(InputChecks.line("email", email, limits.of(Limit.EMAIL_LENGTH)));
        return database.read(
                game,
                () -> accounts.findByEmailKey(key)
                        .flatMap(account ->
                                table.ofAccount(account.id()).stream().findFirst()));
    }

    public List<RetailProfile> byPrefix(Game game, String nick) {
        String prefix = Profile.keyOf(InputChecks.line("nick", nick, limits.of(Limit.NAME_LENGTH)));
        return database.read(
                game,
                () -> table.byIds(profiles.findByPrefix(prefix, prefix, 0, MAX_FOUND).stream()
                        .map(Profile::id)
                        .toList()));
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
        caller.takePerAccount(limiter, Rate.PROFILE_CHANGES_PER_ACCOUNT);
        database.change(caller.game(), () -> {
            Profile profile = locks.lock(caller);
            RetailProfile old = table.require(profile.id());
            Map<String, String> merged = InputChecks.pairs("profile", old.details(), details, limits.data());
            if (ProfileTexts.addsWords(old.details(), merged)
                    || (changes.containsKey("uniquenick")
                            && !Objects.equals(changes.get("uniquenick"), old.uniqueNick()))) {
                sanctions.requireVoice(caller.game(), caller.accountId());
            }
            table.saveDetails(profile.id(), merged);
            Optional.ofNullable(changes.get("uniquenick"))
                    .ifPresent(uniqueNick -> table.saveUniqueNick(profile.id(), uniqueNick));
            Optional.ofNullable(changes.get("nick")).ifPresent(nick -> rename(caller.game(), profile, nick(nick)));
        });
    }

    /** Gives the new profile's id. */
    public int add(Caller caller, @Nullable String nick) {
        String checked = nick(nick);
        caller.takePerAccount(limiter, Rate.PROFILE_CHANGES_PER_ACCOUNT);
        return database.write(
                caller.game(), () -> add(caller.game(), locks.lock(caller).accountId(), checked, caller.address()));
    }

    /** Inside a write that holds the account's lock. */
    int add(Game game, long accountId, String nick, InetAddress from) {
        List<RetailProfile> owned = table.ofAccount(accountId);
        requireFree(owned, nick);
        sanctions.requireVoice(game, accountId);
        if (owned.size() >= limits.of(Limit.PROFILES_PER_ACCOUNT)) {
            throw Refusal.full("An account may have %d nicks.".formatted(limits.of(Limit.PROFILES_PER_ACCOUNT)));
        }
        limiter.take(Rate.SIGN_UPS_PER_ADDRESS, from);
        int id = profiles.save(new Profile(accountId, nick, Map.of(), clock.instant()))
                .id();
        table.saveNick(id, nick);
        publisher.publishEvent(new ProfileChanged(game, id));
        return id;
    }

    String nick(@Nullable String value) {
        int maxLength = Math.min(GpText.NICK_LENGTH, limits.of(Limit.NAME_LENGTH));
        // Only spaces are trimmed: a last byte 0xA0 may be half of a letter in the game's own encoding.
        String nick = InputChecks.line("nick", value, maxLength).strip();
        InputChecks.name("nick", nick, maxLength);
        if (nick.contains("@")) {
            throw Refusal.invalid("A nick cannot have an @, as a login would end it there.");
        }
        return nick;
    }

    private void rename(Game game, Profile profile, String nick) {
        if (!nick.equals(profile.ref().name())) {
            sanctions.requireVoice(game, profile.accountId());
        }
        requireFree(
                table.ofAccount(profile.accountId()).stream()
                        .filter(other -> other.id() != profile.id())
                        .toList(),
                nick);
        profile.change(nick, profile.card().data());
        table.saveNick(profile.id(), nick);
        publisher.publishEvent(new ProfileChanged(game, profile.id()));
    }

    private static void requireFree(List<RetailProfile> owned, String nick) {
        if (RetailProfile.among(owned, nick).isPresent()) {
            throw WrongField.NICK.refusal(ErrorCode.CONFLICT, "This account has that nick already.");
        }
    }
}
