package dev.rejoin.profile.role;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.role.RoleHolders;
import dev.rejoin.contracts.role.RoleStatus;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.account.KnownAddresses;
import java.time.Clock;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/** Decides from the database, at each request, whether a session may use its account's role. */
@Service
public class RoleCheck {
    private final GameDatabase database;
    private final RoleStore store;
    private final KnownAddresses addresses;
    private final LiveTable<RoleHolders> announced;
    private final GameCatalogue catalogue;
    private final Clock clock;

    RoleCheck(
            GameDatabase database,
            RoleStore store,
            KnownAddresses addresses,
            LiveTables tables,
            GameCatalogue catalogue,
            Clock clock) {
        this.database = database;
        this.store = store;
        this.addresses = addresses;
        this.announced = RoleHolders.table(tables);
        this.catalogue = catalogue;
        this.clock = clock;
    }

    public RoleStatus statusOf(Caller caller) {
        return database.read(
                caller.game(),
                () -> store.find(caller.game(), caller.accountId())
                        .map(grant -> statusOf(grant, caller.session()))
                        .orElse(RoleStatus.NONE));
    }

    /** As {@link #statusOf}, for a request that is on its way to a service, which will need the {@link RoleHolders}. */
    public RoleStatus admit(Caller caller) {
        Game game = caller.game();
        RoleStatus status = statusOf(caller);
        if (status.role() != null && status.roleProblem() == null) {
            // A session outlasts its address, and the present one must be off limits too.
            if (!database.read(game, () -> addresses.contains(caller.accountId(), caller.address()))) {
                database.change(game, () -> addresses.add(caller.accountId(), caller.address()));
            }
            // Reading inside the update keeps a slow replica from announcing an old list over a new one.
            announced.update(game, RoleHolders.KEY, current -> database.read(game, store::holders));
        }
        return status;
    }

    /** The record must outlast neither an erased holder nor the game's database. */
    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    void withdrawUnusedRecords() {
        Independently.forEach(catalogue.inUse(), game -> announced.removeDue(game, clock.instant()));
    }

    private RoleStatus statusOf(RoleService.Holder grant, String session) {
        RoleProblem problem = grant.problem();
        if (problem == null && !store.wasOpenedWithPresentPassword(session)) {
            problem = RoleProblem.OLD_SESSION;
        }
        return new RoleStatus(grant.role(), problem == null ? null : problem.explained());
    }
}
