package dev.rejoin.match.play;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.player.PlayerLookup;
import dev.rejoin.platform.db.DurableEvents;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.IdempotencyRecords;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Starts, confirms and finds matches. Anyone can list anyone, so a match touches a player only once they confirm it. */
@Service
public class MatchService {
    private static final int SERVER_ID_LENGTH = 64;

    private final GameDatabase database;
    private final MatchStore store;
    private final ParticipantTable participantTable;
    private final PlayerLookup players;
    private final OnlinePlayers online;
    private final IdempotencyRecords idempotencyRecords;
    private final DurableEvents events;
    private final Sanctions sanctions;
    private final Limits limits;
    private final RateLimiter limiter;
    private final MeterRegistry meters;
    private final Clock clock;

    /** What a host asks for. The host plays only if listed. */
    public record Plan(
            int level,
            @Nullable List<Integer> players,
            @Nullable String mode,
            @Nullable String server) {}

    MatchService(
            GameDatabase database,
            MatchStore store,
            ParticipantTable participantTable,
            PlayerLookup players,
            OnlinePlayers online,
            IdempotencyRecords idempotencyRecords,
            DurableEvents events,
            Sanctions sanctions,
            Limits limits,
            RateLimiter limiter,
            MeterRegistry meters,
            Clock clock) {
        this.database = database;
        this.store = store;
        this.participantTable = participantTable;
        this.players = players;
        this.online = online;
        this.idempotencyRecords = idempotencyRecords;
        this.events = events;
        this.sanctions = sanctions;
        this.limits = limits;
        this.limiter = limiter;
        this.meters = meters;
        this.clock = clock;
    }

    public MatchView start(Caller host, Plan plan, @Nullable RequestKey key) {
        Game game = host.game();
        List<Integer> listed = InputChecks.list("players", plan.players(), 1, limits.of(Limit.MATCH_PLAYERS));
        requireDistinctProfiles("players", listed);
        String typedMode = InputChecks.optionalLine("mode", plan.mode(), limits.of(Limit.MODE_LENGTH));
        String typedServer = InputChecks.optionalLine("server", plan.server(), SERVER_ID_LENGTH);
        // Everyone can read a match, so a muted host's words are left out.
        boolean muted = sanctions.muteOf(game, host.accountId()).isPresent();
        String mode = muted && typedMode != null ? listedMode(game, typedMode) : typedMode;
        String server = muted ? null : typedServer;
        Set<Long> blockers = online.of(host).blockedBy();
        List<Integer> involved =
                Stream.concat(listed.stream(), Stream.of(host.profileId())).toList();
        Map<Integer, KnownPlayer> known = players.find(game, involved);
        return database.write(game, () -> {
            Optional<IdempotencyRecords.Receipt> receipt = idempotencyRecords.recall(key);
            if (receipt.isPresent()) {
                return store.view(game, store.find(receipt.get().createdId()));
            }
            for (int id : involved) {
                if (!known.containsKey(id)) {
                    throw PlayerLookup.unknown(id);
                }
            }
            host.takePerAccount(limiter, Rate.MATCHES_PER_ACCOUNT);
            Match match = store.add(
                    new Match(
                            Ids.random(),
                            host.profileId(),
                            host.address(),
                            plan.level(),
                            mode,
                            server,
                            clock.instant()),
                    listed);
            MatchView view = store.view(game, match);
            idempotencyRecords.remember(key, new IdempotencyRecords.Receipt(view.id(), view.startedAt()));
            events.toPlayers(
                    game,
                    listed.stream()
                            .filter(id -> !blockers.contains(
                                    requireNonNull(known.get(id)).accountId()))
                            .toList(),
                    Event.of("match.started").with("match", view));
            database.afterCommit(meters.counter("rejoin.matches.started", "game", game.id())::increment);
            return view;
        });
    }

    /** Not null, which would be ranked. */
    private static String listedMode(Game game, String mode) {
        return game.rating().modes().stream()
                .filter(mode::equalsIgnoreCase)
                .findFirst()
                .orElse("other");
    }

    /** Confirming again changes nothing, even once the result is in, so that a retry is safe. */
    public MatchView confirm(Caller player, String id) {
        return database.write(player.game(), () -> {
            Match match = store.lock(id);
            Participant participant = participantTable.of(List.of(match)).stream()
                    .filter(candidate -> candidate.player() == player.profileId())
                    .findFirst()
                    .orElseThrow(() -> Refusal.forbidden("This match does not list you."));
            if (!participant.confirmed()) {
                if (!match.isOpen()) {
                    throw Refusal.conflict("This match's result is already in, so it is too late to confirm.");
                }
                participantTable.confirm(match, player.profileId());
            }
            return store.view(player.game(), match);
        });
    }

    public MatchView get(Game game, String id) {
        return database.read(game, () -> store.view(game, store.find(id)));
    }

    /** The matches that the player has confirmed, newest first. */
    public Page<MatchView> of(Game game, int profileId, Paging paging) {
        InputChecks.profileId("profile", profileId);
        return database.read(game, () -> store.confirmedBy(game, profileId, paging));
    }

    static void requireDistinctProfiles(String field, List<Integer> ids) {
        Set<Integer> seen = new HashSet<>();
        for (int id : ids) {
            if (!seen.add(InputChecks.profileId(field, id))) {
                throw Refusal.invalid("'%s' has the profile %d twice.".formatted(field, id));
            }
        }
    }
}
