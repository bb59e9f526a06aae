package dev.rejoin.profile.account;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.ProfileSummary;
import dev.rejoin.contracts.api.ProfileView;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.match.RatingCache;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

/** Reading, finding and editing profiles. */
@Service
public class ProfileService {
    private static final int MAX_IDS = 100;

    private final GameDatabase database;
    private final ProfileRepository profiles;
    private final AccountRepository accounts;
    private final ProfileSummaries profileSummaries;
    private final AccountLocks locks;
    private final RatingCache ratings;
    private final Sanctions sanctions;
    private final Limits limits;
    private final RateLimiter limiter;
    private final ApplicationEventPublisher publisher;

    public record Edit(@Nullable String name, @Nullable Map<String, @Nullable String> data) {}

    record NamePlace(@Nullable String nameKey, int id) {}

    ProfileService(
            GameDatabase database,
            ProfileRepository profiles,
            AccountRepository accounts,
            ProfileSummaries profileSummaries,
            AccountLocks locks,
            RatingCache ratings,
            Sanctions sanctions,
            Limits limits,
            RateLimiter limiter,
            ApplicationEventPublisher publisher) {
        this.database = database;
        this.profiles = profiles;
        this.accounts = accounts;
        this.profileSummaries = profileSummaries;
        this.locks = locks;
        this.ratings = ratings;
        this.sanctions = sanctions;
        this.limits = limits;
        this.limiter = limiter;
        this.publisher = publisher;
    }

    static Refusal unknown(int id) {
        return Refusal.notFound("There is no profile " + id + ".");
    }

    public ProfileView get(Game game, int id) {
        return ratings.view(
                game, database.read(game, () -> profileSummaries.find(id)).orElseThrow(() -> unknown(id)));
    }

    public OwnProfile own(Caller caller) {
        return show(
                caller,
                database.read(caller.game(), () -> profileSummaries.findOwned(caller.profileId()))
                        .orElseThrow(AccountLocks::erased));
    }

    /** Ids that are nobody's are left out. */
    public Page<ProfileView> byIds(Game game, List<Integer> ids, Paging paging) {
        List<Integer> checked = InputChecks.list("ids", ids, 1, MAX_IDS);
        return show(
                game, paging.slice(database.read(game, () -> profiles.findAll(checked)), Integer.class, Profile::id));
    }

    public Page<ProfileView> byPrefix(Game game, String name, Paging paging) {
        String prefix = Profile.keyOf(InputChecks.line("name", name, limits.of(Limit.NAME_LENGTH)));
        NamePlace after = requireNonNullElse(paging.place(NamePlace.class), new NamePlace(prefix, 0));
        String afterKey = InputChecks.line("after", after.nameKey(), Integer.MAX_VALUE);
        List<Profile> rows =
                database.read(game, () -> profiles.findByPrefix(prefix, afterKey, after.id(), paging.rowsToFetch()));
        return show(game, paging.page(rows, profile -> new NamePlace(profile.nameKey(), profile.id())));
    }

    public OwnProfile edit(Caller caller, Edit edit) {
        caller.takePerAccount(limiter, Rate.PROFILE_CHANGES_PER_ACCOUNT);
        return show(caller, database.write(caller.game(), () -> {
            Profile profile = locks.lock(caller);
            ProfileSummary old = profile.card();
            // A client that sends all its fields must get by with a name from before today's rules.
            String name = edit.name() == null || edit.name().equals(old.name())
                    ? old.name()
                    : InputChecks.name("name", edit.name(), limits.of(Limit.NAME_LENGTH));
            Map<String, String> data = ProfileTexts.data(old.data(), edit.data(), limits);
            if (!name.equals(old.name()) || ProfileTexts.addsWords(old.data(), data)) {
                sanctions.requireVoice(caller.game(), caller.accountId());
            }
            profile.change(name, data);
            publisher.publishEvent(new ProfileChanged(caller.game(), profile.id()));
            return owned(profile);
        }));
    }

    private ProfileSummaries.Owned owned(Profile profile) {
        return new ProfileSummaries.Owned(
                profile.card(),
                accounts.findById(profile.accountId())
                        .orElseThrow(AccountLocks::erased)
                        .access());
    }

    private OwnProfile show(Caller caller, ProfileSummaries.Owned owned) {
        return new OwnProfile(ratings.view(caller.game(), owned.card()), owned.access());
    }

    private Page<ProfileView> show(Game game, Page<Profile> page) {
        return new Page<>(ratings.view(game, page.map(Profile::card).items()), page.next());
    }
}
