package dev.rejoin.match.rating;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import dev.rejoin.platform.sanction.Sanction;
import dev.rejoin.platform.sanction.SanctionList;
import dev.rejoin.platform.time.Jobs;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Keeps {@link BannedAccounts} equal to the bans in force. Every replica does so at its start, when the list changes and
 * when a ban runs out. One that stores an outdated list hears of the newer one next, and mends that.
 */
@Component
class BanFollower {
    private static final Duration CHECK_PERIOD = Duration.ofSeconds(1);

    private final BannedAccounts stored;
    private final LiveTable<SanctionList> announced;
    private final Clock clock;
    private final Map<String, Followed> games = new ConcurrentHashMap<>();

    /** One game's last known bans of accounts, and when they must next be stored. */
    private static final class Followed {
        List<Sanction> bans = List.of();
        Instant dueAt = Instant.MAX;
    }

    BanFollower(BannedAccounts stored, LiveTables tables, GameCatalogue catalogue, Jobs jobs, Clock clock) {
        this.stored = stored;
        this.announced = SanctionList.table(tables);
        this.clock = clock;
        announced.watch(new LiveTable.Listener<>() {
            @Override
            public void changed(Game game, LiveTable.Change<SanctionList> change) {
                if (change.key().equals(SanctionList.WHOLE)) {
                    refresh(game);
                }
            }

            @Override
            public void refresh(Game game) {
                // An empty backplane is no amnesty.
                announced.get(game, SanctionList.WHOLE).ifPresent(list -> follow(game, list));
            }
        });
        jobs.everyFor("banned-accounts", CHECK_PERIOD, catalogue::all, this::storeIfDue);
    }

    private void follow(Game game, SanctionList list) {
        Followed followed = followedOf(game);
        synchronized (followed) {
            followed.bans =
                    list.bans().stream().filter(ban -> ban.account() != null).toList();
            followed.dueAt = Instant.MIN;
        }
        storeIfDue(game);
    }

    private void storeIfDue(Game game) {
        Followed followed = followedOf(game);
        synchronized (followed) {
            Instant now = clock.instant();
            if (now.isBefore(followed.dueAt)) {
                return;
            }
            List<Sanction> inForce =
                    followed.bans.stream().filter(ban -> ban.holdsAt(now)).toList();
            try {
                stored.replace(
                        game,
                        inForce.stream()
                                .map(Sanction::account)
                                .filter(Objects::nonNull)
                                .collect(Collectors.toSet()));
            } catch (Refusal databaseDown) {
                // It stays due.
                return;
            }
            followed.dueAt = inForce.stream()
                    .map(Sanction::until)
                    .filter(Objects::nonNull)
                    .min(Comparator.naturalOrder())
                    .orElse(Instant.MAX);
        }
    }

    private Followed followedOf(Game game) {
        return games.computeIfAbsent(game.id(), id -> new Followed());
    }
}
