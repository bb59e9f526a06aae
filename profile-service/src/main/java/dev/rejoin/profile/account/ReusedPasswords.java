package dev.rejoin.profile.account;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.platform.db.GameDatabase;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Accounts belong to one game, but players use one email and password in several. What one game has sent opens them all. */
@Component
public class ReusedPasswords {
    private final GameCatalogue catalogue;
    private final GameDatabase database;
    private final AccountRepository accounts;
    private final RetailProfileRepository profiles;
    private final PasswordHasher hasher;
    private final SealingKeys keys;

    ReusedPasswords(
            GameCatalogue catalogue,
            GameDatabase database,
            AccountRepository accounts,
            RetailProfileRepository profiles,
            PasswordHasher hasher,
            SealingKeys keys) {
        this.catalogue = catalogue;
        this.database = database;
        this.accounts = accounts;
        this.profiles = profiles;
        this.hasher = hasher;
        this.keys = keys;
    }

    /** It reads the database of every GameSpy game, and hashes, so it is for role holders alone. */
    public void markIfExposedInAnotherGame(Game game, int profileId) {
        Account account = database.read(game, () -> profiles.require(profileId)).account();
        String email = account.email();
        String hash = account.hashFor(LoginProtocol.HTTP);
        if (email != null
                && catalogue.withDatabase().stream()
                        .filter(other -> !other.id().equals(game.id())
                                && !other.gamespy().titles().isEmpty())
                        .flatMap(other -> exposedIn(other, email).stream())
                        .anyMatch(password -> hasher.matches(password, hash))) {
            database.change(
                    game,
                    () -> accounts.findLockedById(account.id())
                            .filter(locked -> locked.hashFor(LoginProtocol.HTTP).equals(hash))
                            .ifPresent(Account::markExposed));
        }
    }

    private Optional<String> exposedIn(Game game, String email) {
        try {
            return database.read(game, () -> profiles.findFirstOfEmail(email))
                    .flatMap(first -> first.account().unsealIfExposed(game, keys));
        } catch (Refusal outage) {
            // One game's outage must not lock out the moderators of all. Their next login looks again.
            return Optional.empty();
        }
    }
}
