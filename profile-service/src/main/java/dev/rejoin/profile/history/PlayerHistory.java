package dev.rejoin.profile.history;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.ProfileView;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.account.NameHistory;
import dev.rejoin.profile.account.Profile;
import dev.rejoin.profile.account.ProfileService;
import dev.rejoin.profile.sanction.SanctionKind;
import dev.rejoin.profile.sanction.SanctionService;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What this service knows of one player. Past sanctions are in the audit log, and matches in match-service. */
@Service
public class PlayerHistory {
    private final GameDatabase database;
    private final ProfileService profiles;
    private final AccountDirectory accounts;
    private final NameHistory names;
    private final SanctionService sanctions;

    public record Details(
            @JsonUnwrapped ProfileView profile,
            AccountDirectory.Item account,
            List<NameHistory.FormerName> formerNames,
            @Nullable Instant nameLockedUntil,
            @Nullable Sanction ban,
            @Nullable Sanction mute) {}

    PlayerHistory(
            GameDatabase database,
            ProfileService profiles,
            AccountDirectory accounts,
            NameHistory names,
            SanctionService sanctions) {
        this.database = database;
        this.profiles = profiles;
        this.accounts = accounts;
        this.names = names;
        this.sanctions = sanctions;
    }

    public Details of(Game game, int id) {
        AccountDirectory.Item account = accounts.ofProfile(game, id).orElseThrow(() -> Profile.unknown(id));
        return new Details(
                profiles.get(game, id),
                account,
                database.read(game, () -> names.of(id)),
                database.read(game, () -> names.lockedUntil(account.id())).orElse(null),
                inForce(game, SanctionKind.BAN, id),
                inForce(game, SanctionKind.MUTE, id));
    }

    private @Nullable Sanction inForce(Game game, SanctionKind kind, int id) {
        return sanctions.list(game, kind, id, new Paging(1, null)).items().stream()
                .findFirst()
                .orElse(null);
    }
}
