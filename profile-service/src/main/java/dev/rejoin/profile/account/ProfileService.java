package dev.rejoin.profile.account;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.ProfileSummary;
import dev.rejoin.contracts.api.ProfileView;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.match.RatingCache;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reading, finding and editing profiles. */
@Service
public class ProfileService {
    private static final int MAX_IDS = 100;

    private final GameDatabase database;
    private final ProfileRepository profiles;
    private final ProfileSummaries profileSummaries;
    private final AccountLocks locks;
    private final ProfileEditor editor;
    private final RatingCache ratings;
    private final Limits limits;

    public record Edit(@Nullable String name, @Nullable Map<String, @Nullable String> data) {}

    /** @param hasRole spares nearly all players the query for their role's status */
    public record Own(OwnProfile profile, boolean hasRole) {}

    record NamePlace(@Nullable String nameKey, int id) {}

    ProfileService(
            GameDatabase database,
            ProfileRepository profiles,
            ProfileSummaries profileSummaries,
            AccountLocks locks,
            ProfileEditor editor,
            RatingCache ratings,
            Limits limits) {
        this.database = database;
        this.profiles = profiles;
        this.profileSummaries = profileSummaries;
        this.locks = locks;
        this.editor = editor;
        this.ratings = ratings;
        this.limits = limits;
    }

    public ProfileView get(Game game, int id) {
        return ratings.view(
                game, database.read(game, () -> profileSummaries.find(id)).orElseThrow(() -> Profile.unknown(id)));
    }

    public Own own(Caller caller) {
        ProfileSummaries.OwnRow row = database.read(caller.game(), () -> profileSummaries.findOwned(caller.profileId()))
                .orElseThrow(AccountLocks::erased);
        return new Own(show(caller, row.owned()), row.hasRole());
    }

    /** Ids that are nobody's are left out. */
    public Page<ProfileView> byIds(Game game, List<Integer> ids, Paging paging) {
        List<Integer> wanted = InputChecks.list("ids", ids, 1, MAX_IDS);
        return show(
                game, paging.slice(database.read(game, () -> profiles.findAll(wanted)), Integer.class, Profile::id));
    }

    /** For ids that are known to be somebody's, so that only the page's profiles are read. */
    public Page<ProfileView> among(Game game, List<Integer> ids, Paging paging) {
        Page<Integer> page = paging.slice(ids, Integer.class, id -> id);
        return show(game, new Page<>(database.read(game, () -> profiles.findAll(page.items())), page.next()));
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
        return show(caller, locks.editProfile(caller, locked -> {
            ProfileSummary old = locked.profile().summary();
            // A client that sends all its fields must get by with a name from before today's rules.
            String name = edit.name() == null || edit.name().equals(old.name())
                    ? old.name()
                    : InputChecks.name("name", edit.name(), limits.of(Limit.NAME_LENGTH));
            editor.change(caller.game(), locked.profile(), name, AccountFields.data(old.data(), edit.data(), limits));
            return new ProfileSummaries.Owned(
                    locked.profile().summary(), locked.account().access());
        }));
    }

    private OwnProfile show(Caller caller, ProfileSummaries.Owned owned) {
        return new OwnProfile(ratings.view(caller.game(), owned.summary()), owned.access());
    }

    private Page<ProfileView> show(Game game, Page<Profile> page) {
        return new Page<>(ratings.view(game, page.map(Profile::summary).items()), page.next());
    }
}
