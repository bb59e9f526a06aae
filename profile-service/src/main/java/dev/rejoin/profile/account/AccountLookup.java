package dev.rejoin.profile.account;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.ProfileView;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.platform.db.GameDatabase;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What an admin may see of a player. */
@Service
public class AccountLookup {
    private final GameDatabase database;
    private final RetailProfileRepository profiles;
    private final ProfileService views;
    private final KnownAddresses addresses;

    /** @param addresses where the account has logged in from, the latest first */
    public record Details(
            @JsonUnwrapped ProfileView profile,
            long account,
            @Nullable String email,
            List<String> addresses) {}

    AccountLookup(
            GameDatabase database, RetailProfileRepository profiles, ProfileService views, KnownAddresses addresses) {
        this.database = database;
        this.profiles = profiles;
        this.views = views;
        this.addresses = addresses;
    }

    public Details get(Game game, int id) {
        ProfileView profile = views.get(game, id);
        return database.read(game, () -> details(profile)).orElseThrow(() -> Profile.unknown(id));
    }

    public Page<Details> byName(Game game, String prefix, Paging paging) {
        return details(game, views.byPrefix(game, prefix, paging));
    }

    public Page<Details> byEmail(Game game, String email, Paging paging) {
        List<Integer> ids = database.read(game, () -> profiles.findByEmailKey(Account.keyOf(email))).stream()
                .map(RetailProfile::id)
                .toList();
        return details(game, views.among(game, ids, paging));
    }

    private Page<Details> details(Game game, Page<ProfileView> page) {
        List<Details> found = database.read(
                game,
                () -> page.items().stream()
                        .flatMap(profile -> details(profile).stream())
                        .toList());
        return new Page<>(found, page.next());
    }

    private Optional<Details> details(ProfileView profile) {
        return profiles.findByProfile(profile.id())
                .map(RetailProfile::account)
                .map(account -> new Details(profile, account.id(), account.email(), addresses.of(account.id())));
    }
}
