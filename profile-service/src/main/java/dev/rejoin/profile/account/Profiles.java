package dev.rejoin.profile.account;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.api.Card;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.api.ProfileView;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.hop.Ratings;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.Caller;
import dev.rejoin.platform.sanction.Sanctions;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

/** Reading, finding and editing profiles. */
@Service
class Profiles {
    private static final int MAX_IDS = 100;

    private final GameDatabase database;
    private final ProfileRepository profiles;
    private final AccountRepository accounts;
    private final Cards cards;
    private final AccountLocks locks;
    private final Ratings ratings;
    private final Sanctions sanctions;
    private final Limits limits;
    private final RateLimiter limiter;
    private final ApplicationEventPublisher publisher;

    record Edit(@Nullable String name, @Nullable Map<String, @Nullable String> data) {}

    record NamePlace(@Nullable String nameKey, int id) {}

    Profiles(
            GameDatabase database,
            ProfileRepository profiles,
            AccountRepository accounts,
            Cards cards,
            AccountLocks locks,
            Ratings ratings,
            Sanctions sanctions,
            Limits limits,
            RateLimiter limiter,
            ApplicationEventPublisher publisher) {
        this.database = database;
        this.profiles = profiles;
        this.accounts = accounts;
        this.cards = cards;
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

    ProfileView get(Game game, int id) {
        return ratings.view(game, database.read(game, () -> cards.find(id)).orElseThrow(() -> unknown(id)));
    }

    OwnProfile own(Caller caller) {
        return show(
                caller,
                database.read(caller.game(), () -> cards.findOwned(caller.profileId()))
                        .orElseThrow(AccountLocks::erased));
    }

    /** Ids that are nobody's are left out. */
    Page<ProfileView> byIds(Game game, List<Integer> ids, Paging paging) {
        List<Integer> checked = Input.list("ids", ids, 1, MAX_IDS);
        return show(
                game, paging.slice(database.read(game, () -> profiles.findAll(checked)), Integer.class, Profile::id));
    }

    Page<ProfileView> byPrefix(Game game, String name, Paging paging) {
        String prefix = Profile.keyOf(Input.line("name", name, limits.of(Limit.NAME_LENGTH)));
        NamePlace after = requireNonNullElse(paging.place(NamePlace.class), new NamePlace(prefix, 0));
        String afterKey = Input.line("after", after.nameKey(), Integer.MAX_VALUE);
        List<Profile> rows =
                database.read(game, () -> profiles.findByPrefix(prefix, afterKey, after.id(), paging.rowsToFetch()));
        return show(game, paging.page(rows, profile -> new NamePlace(profile.nameKey(), profile.id())));
    }

    OwnProfile edit(Caller caller, Edit edit) {
        caller.takePerAccount(limiter, Rate.PROFILE_CHANGES_PER_ACCOUNT);
        return show(caller, database.write(caller.game(), () -> {
            Profile profile = locks.lock(caller);
            Card old = profile.card();
            // A client that sends all its fields must get by with a name from before today's rules.
            String name = edit.name() == null || edit.name().equals(old.name())
                    ? old.name()
                    : Input.name("name", edit.name(), limits.of(Limit.NAME_LENGTH));
            Map<String, String> data = ProfileTexts.data(old.data(), edit.data(), limits);
            if (!name.equals(old.name()) || ProfileTexts.addsWords(old.data(), data)) {
                sanctions.requireVoice(caller.game(), caller.accountId());
            }
            profile.change(name, data);
            publisher.publishEvent(new ProfileChanged(caller.game(), profile.id()));
            return owned(profile);
        }));
    }

    private Cards.Owned owned(Profile profile) {
        return new Cards.Owned(
                profile.card(),
                accounts.findById(profile.accountId())
                        .orElseThrow(AccountLocks::erased)
                        .access());
    }

    private OwnProfile show(Caller caller, Cards.Owned owned) {
        return new OwnProfile(ratings.view(caller.game(), owned.card()), owned.access());
    }

    private Page<ProfileView> show(Game game, Page<Profile> page) {
        return new Page<>(ratings.view(game, page.map(Profile::card).items()), page.next());
    }
}
